import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { load } from 'cheerio';
import { expect } from 'vitest';
import yauzl from 'yauzl';
import { scratchFolder } from '../support/databases.js';
import type { World } from '../support/world.js';

/** Unpacks an evidence pack, whose every file must match its line in SHA256SUMS. */
export async function unpacked(zip: Buffer) {
  const folder = scratchFolder();
  const archive = await promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer)(zip, {});
  const entries: yauzl.Entry[] = [];
  await new Promise((resolve) => archive.on('entry', (entry) => entries.push(entry)).on('end', resolve));
  for (const entry of entries) {
    const path = join(folder, entry.fileName);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(
      path,
      await buffer(await promisify<yauzl.Entry, NodeJS.ReadableStream>(archive.openReadStream.bind(archive))(entry)),
    );
  }
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  const checked = execFileSync('sha256sum', ['--strict', '-c', 'SHA256SUMS'], { cwd: folder, encoding: 'utf8' });
  expect(checked.match(/: OK$/gm)).toHaveLength(entries.length - 1);
  return { folder, names: entries.map(({ fileName }) => fileName), read, $: load(read('timeline.html')) };
}

/** That of the source `acme`. */
export async function timelineOf(world: World) {
  const pack = join(scratchFolder(), 'pack.zip');
  await world.cli('evidence', 'acme', '--out', pack);
  return (await unpacked(readFileSync(pack))).read('timeline.html');
}
