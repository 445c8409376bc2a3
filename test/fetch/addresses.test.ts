import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isPublicAddress } from '../../src/fetch/addresses.js';
import { publicNetwork } from '../../src/fetch/network.js';

const words = (text: string) => text.trim().split(/\s+/);

describe('isPublicAddress', () => {
  it.each(
    words(`
      0.0.0.0 0.255.255.255 10.0.0.1 100.64.0.0 100.127.255.255 127.0.0.1 127.255.255.254 169.254.169.254
      172.16.0.0 172.31.255.255 192.0.0.8 192.0.0.170 192.0.2.1 192.31.196.1 192.52.193.1 192.88.99.1 192.168.1.1
      192.175.48.1 198.18.0.0 198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.1 239.255.255.255 240.0.0.1
      255.255.255.255 168.63.129.16
      :: ::1 ::7f00:1 64:ff9b:1::1 100::1 100:0:0:1::1 2001::1 2001:1::1 2001:2::1 2001:10::1 2001:20::1 2001:1ff::1
      2001:db8::1 2620:4f:8000::1 3ffe::1 3fff::1 4000::1 5f00::1 fc00::1 fd00:ec2::254 fe00::1 fe80::1 fec0::1 ff02::1
      2606:4700::1%eth0 localhost 2130706433 0x7f.1 010.0.0.1`),
  )('refuses %s', (address) => expect(isPublicAddress(address)).toBe(false));

  it.each(words('1.1.1.1 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 198.20.0.0 2606:4700::1 2a00:1450::5'))(
    'allows %s',
    (address) => expect(isPublicAddress(address)).toBe(true),
  );

  it('refuses IPv4 in mapped, NAT64 and 6to4 form', () => {
    const half = fc.nat(0xffff).map((value) => value.toString(16));
    const forms = (a: string, b: string) => [`::ffff:${a}:${b}`, `64:ff9b::${a}:${b}`, `2002:${a}:${b}::1`];
    fc.assert(
      fc.property(half, half, (a, b) => !forms(a, b).some(isPublicAddress)),
      { seed: 1 },
    );
  });

  it('is the policy of the default network', () => {
    expect(publicNetwork).toEqual({
      resolve: expect.any(Function),
      lookupsAtOnce: expect.any(Number),
      canary: 'slack.com',
      isAllowed: isPublicAddress,
      port: 443,
    });
  });
});
