import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isPublicAddress } from './addresses.js';

/** The way to the outside. No setting changes it: tests and the demo pass their own in code. */
export interface Network {
  /** Every address of the host, A and AAAA. */
  resolve(host: string): Promise<LookupAddress[]>;
  /** How many hosts `resolve` works on at a time. Without it, any number. */
  lookupsAtOnce?: number;
  isAllowed(address: string): boolean;
  port: number;
  /** A host that is always there, so that it is our own fault if it cannot be reached. */
  canary?: string;
  /** Trusted in place of the system's authorities. */
  ca?: string;
}

export const publicNetwork: Network = {
  resolve: (host) => lookup(host, { all: true }),
  // libuv gives lookups half of its threads, and queues the rest.
  lookupsAtOnce: Math.ceil(Math.max(Number(process.env.UV_THREADPOOL_SIZE) || 4, 1) / 2),
  isAllowed: isPublicAddress,
  port: 443,
  canary: 'slack.com',
};
