import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

export const DESKTOP = { width: 1360, height: 900 };
export const PHONE = { width: 390, height: 844 };

export function findChromium() {
  const { CHROMIUM_PATH, PATH = '' } = process.env;
  const onPath = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return (CHROMIUM_PATH ? [CHROMIUM_PATH] : onPath).find((path) => existsSync(path));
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
  chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
