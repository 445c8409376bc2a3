import type { Failure } from '../core/outcome.js';
import type { Limits } from './limits.js';
import type { Program } from './program.js';

/** A page to open, and what to take from it. */
export interface Job {
  program: Program;
  limits: Limits;
  url: string;
  language: string | undefined;
  capture: 'document' | 'screenshot';
}

export interface PageRequest {
  url: string;
  method: string;
  /** With names in lower case. */
  headers: Record<string, string>;
  body: Uint8Array | null;
  /** `Page` is the page itself. All else has Chromium's name: `Document` (a frame), `Script`, `XHR`, `Image`… */
  type: string;
}

export interface PageResponse {
  status: number;
  headers: [name: string, value: string][];
  body: Uint8Array;
}

export type JobResult =
  /** HTML in UTF-8, or a JPEG. */
  | { kind: 'captured'; bytes: Uint8Array; version: string }
  /** The page sent the browser to another address, or to its own again. */
  | { kind: 'moved'; url: string }
  | { kind: 'failure'; failure: Failure };

export type ToDriver = { kind: 'job'; job: Job } | { kind: 'response'; id: number; response: PageResponse | null };

export type FromDriver = { kind: 'request'; id: number; request: PageRequest } | JobResult;
