/** Goes up whenever the same bytes and rule may give another text, so that an upgrade cannot pose as a change. */
export const READER_VERSION = 3;
