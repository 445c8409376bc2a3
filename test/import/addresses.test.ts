import { expect, test } from 'vitest';
import { addressKey, readAddress } from '../../src/core/url.js';

test.each([
  [' www.acme.example/terms ', 'https://www.acme.example/terms'],
  ['<https://acme.example/a?b=c>', 'https://acme.example/a?b=c'],
  ['acme.example/Price list.pdf', 'https://acme.example/Price list.pdf'],
])('%j is the address %s', (typed, url) => expect(readAddress(typed)).toEqual({ url }));

test.each([
  'https//www.acme.example/terms',
  'https:/www.acme.example/terms',
  'https://https://www.acme.example/terms',
  'https://www.acme.example/terms please',
  'www.acme.example and its offers',
  'terms',
])('%j is no address', (typed) => {
  expect(readAddress(typed)).toEqual({ problem: expect.stringMatching(/^is not a web address/) });
});

test.each([
  ['/?utm_source=mail&utm_medium=x', '/', true],
  ['/?id=a%20b&gclid=1#top', '/?fbclid=2&id=a+b', true],
  ['/?id=1', '/?id=2', false],
  ['/?ref=partner', '/', false],
  ['/#/terms', '/#/privacy', false],
])('whether %s and %s are one page', (a, b, same) => {
  expect(addressKey(`https://a.example${a}`) === addressKey(`https://a.example${b}`)).toBe(same);
});
