import type { Failure } from '../core/outcome.js';
import type { Raw } from '../core/reading.js';

/** A page that has come by a plain load. The browser gets this very response, and does not ask for it again. */
export interface PageToRender {
  raw: Raw & { url: string };
  /** The source's own and allowed hosts: they may be sent a POST, and their failures count. */
  hosts: string[];
  /** Whether a web page that they send in answer to a request for data is a verification screen. */
  isChallenge?: (raw: Raw) => Promise<boolean>;
  language?: string | undefined;
  robotsNotBefore?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface Rendered {
  kind: 'rendered';
  /** The document as it is shown, which the reader reads like any other. */
  raw: Raw & { url: string };
  /** Chromium's. */
  version: string;
  /** Shows the page again, from the same answers and with its pictures. Gives a JPEG, or null if that fails. */
  screenshot: () => Promise<Uint8Array | null>;
}

export type Rendering =
  | Rendered
  /** The page sent the browser to another address, or to its own again. Nothing has been asked of it. */
  | { kind: 'moved'; url: string }
  | { kind: 'failure'; failure: Failure }
  /** The signal aborted. */
  | { kind: 'cut_off' };

export interface Browser {
  /** How many pages it renders at once. None, if no browser was found. */
  capacity: number;
  /** Waits for a free browser. Never throws for anything that a page or Chromium does. */
  render(page: PageToRender): Promise<Rendering>;
  close(): Promise<void>;
}
