import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { PGlite, types } from '@electric-sql/pglite';
import { DurableFS, syncPath } from './durable-fs.js';

const SETTINGS = [
  // PGlite's fdatasync is a stub.
  'wal_sync_method=fsync',
  'min_wal_size=32MB',
  'max_wal_size=64MB',
  'shared_buffers=32MB',
  'TimeZone=UTC',
];

/**
 * V8 compiles WebAssembly a second time, and well, once a function has done this much work. At its default, a
 * thousandth of this, that costs a command more time than all its queries.
 */
const WORK_BEFORE_OPTIMISING = 2_000_000_000;

export async function openPglite(folder: string): Promise<PGlite> {
  setFlagsFromString(`--wasm-tiering-budget=${WORK_BEFORE_OPTIMISING}`);
  if (!existsSync(folder)) await create(folder);
  return PGlite.create({
    fs: new DurableFS(folder),
    startParams: [
      ...PGlite.defaultStartParams.filter((flag) => flag !== '-F'),
      ...SETTINGS.flatMap((line) => ['-c', line]),
    ],
    parsers: {
      [types.TIMESTAMPTZ]: (text) => text,
      [types.BYTEA]: (text) => Buffer.from(text.slice(2), 'hex'),
    },
    // PGlite's own takes 0.3 s for each MB.
    serializers: { [types.BYTEA]: (bytes: Uint8Array) => `\\x${Buffer.from(bytes).toString('hex')}` },
  });
}

/** Made under another name, so that a crash cannot leave half a database. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const entry of readdirSync(draft, { recursive: true, encoding: 'utf8' })) syncPath(join(draft, entry));
  syncPath(draft);
  renameSync(draft, folder);
  syncPath(dirname(folder));
}
