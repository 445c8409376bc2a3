import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isPublicAddress } from './addresses.js';

/** The way to the outside. No setting changes it: tests and the demo pass their own in code. */
export interface Network {
  /** Every address of the host, A and AAAA. */
  resolve(host: string): Promise<LookupAddress[]>;
  isAllowed(address: string): boolean;
  port: number;
  /** Trusted in place of the system's authorities. */
  ca?: string;
}

export const publicNetwork: Network = {
  resolve: (host) => lookup(host, { all: true }),
  isAllowed: isPublicAddress,
  port: 443,
};
