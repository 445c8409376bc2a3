import { expect, it } from 'vitest';
import { createBrowser } from '../../src/browser/browser.js';
import { findProgram } from '../../src/browser/program.js';
import { lacksSandbox, missingFromSeal, SEAL } from '../../src/browser/seal.js';

it('finds the seal only where every flag of it has its one value', () => {
  expect(missingFromSeal(['chromium', '--headless', ...SEAL])).toEqual([]);
  expect(missingFromSeal(['chromium'])).toEqual(SEAL);
  for (const override of ['--host-resolver-rules=', '-host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost'])
    expect(missingFromSeal([...SEAL, override])).toEqual(['--host-resolver-rules=MAP * ~NOTFOUND']);
});

it('sees that a command line turns the sandbox off', () => {
  const lacks = ['--no-sandbox', '-no-sandbox=1', '--no-first-run'].map((flag) => lacksSandbox([...SEAL, flag]));
  expect(lacks).toEqual([true, true, false]);
});

it('takes the setting for a path, an address or none, and fails with the fix where there is no browser', async () => {
  expect(findProgram('/opt/chrome')).toEqual({ path: '/opt/chrome' });
  expect(findProgram('http://browser:9222')).toEqual({ address: 'http://browser:9222' });
  expect(findProgram('none', process.env.PATH)).toBeNull();
  expect(findProgram(undefined, import.meta.dirname)).toBeNull();

  const browser = createBrowser({ program: null, fetcher: { request: () => expect.fail() } });
  const raw = { body: Buffer.from('<p>'), contentType: null, url: 'https://www.acme.example/' };
  expect(await browser.render({ raw, hosts: [] })).toMatchObject({
    failure: { reason: 'browser', message: expect.stringContaining('install Chromium') },
  });
});
