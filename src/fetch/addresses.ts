import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');
const SIX_BONE = ipaddr.IPv6.parseCIDR('3ffe::/16');
/** In no special range, yet on every Azure machine it leads to the platform's own services. */
const AZURE_PLATFORM = '168.63.129.16';

/** Whether an address is an ordinary one on the internet. No form that wraps IPv4 in IPv6 is, whatever it wraps. */
export function isPublicAddress(address: string): boolean {
  if (isIP(address) === 0 || address.includes('%')) return false;
  const parsed = ipaddr.parse(address);
  if (parsed.range() !== 'unicast') return false;
  if (parsed instanceof ipaddr.IPv4) return address !== AZURE_PLATFORM;
  return parsed.match(GLOBAL_IPV6) && !parsed.match(SIX_BONE);
}
