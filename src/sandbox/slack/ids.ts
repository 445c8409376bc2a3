import { randomBytes } from 'node:crypto';

/** An id in Slack's style: a prefix that tells the kind, then capitals and digits. */
export const newId = (prefix = ''): string => prefix + randomBytes(5).toString('hex').toUpperCase();

/** For addresses and tokens that must not be guessed. */
export const newSecret = (): string => randomBytes(16).toString('hex');
