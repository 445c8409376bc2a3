import { chromium } from 'playwright-core';
import { LEAN_FLAGS } from '../../src/browser/flags.js';
import { findProgram } from '../../src/browser/program.js';

export const DESKTOP = { width: 1360, height: 900 };
export const PHONE = { width: 390, height: 844 };

export function findChromium() {
  const program = findProgram(process.env.CHROMIUM_PATH, process.env.PATH);
  return program && 'path' in program ? program.path : undefined;
}

/** For `describe.skipIf`: true, with a word of warning, where there is no Chromium. CI may not go without. */
export function lacksChromium(tests = 'the browser tests') {
  if (findChromium()) return false;
  const problem = `${tests} need Chromium on PATH or in CHROMIUM_PATH.`;
  if (process.env.CI) throw new Error(`Not skipped in CI: ${problem}`);
  console.warn(`SKIPPED: ${problem}`);
  return true;
}

export const launchChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: [...LEAN_FLAGS, '--disable-quic'] });
