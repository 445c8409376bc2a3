import type { Network } from '../../fetch/network.js';
import { LOOPBACK } from '../loopback.js';

export const isSampleHost = (host: string): boolean => host.endsWith('.example');

/** A network on which every name under `.example` leads to the sample site, and nothing else can be reached. */
export function networkFor({ port, ca }: Pick<Network, 'port' | 'ca'>): Network {
  return {
    port,
    ca,
    isAllowed: (address) => address === LOOPBACK,
    resolve: (host) =>
      isSampleHost(host)
        ? Promise.resolve([{ address: LOOPBACK, family: 4 }])
        : Promise.reject(Object.assign(new Error(`getaddrinfo ENOTFOUND ${host}`), { code: 'ENOTFOUND' })),
  };
}
