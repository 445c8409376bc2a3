import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** A browser to start, or one that is running. */
export type Program = { path: string } | { address: string };

/** What the setting names, or else the first Chromium in the folders of `searchPath`. */
export function findProgram(setting: string | undefined, searchPath = ''): Program | null {
  if (setting === 'none') return null;
  if (setting !== undefined) return /^(?:http|ws)s?:\/\//i.test(setting) ? { address: setting } : { path: setting };
  const folders = searchPath.split(delimiter).filter((folder) => folder !== '');
  const path = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((file) => existsSync(file));
  return path === undefined ? null : { path };
}
