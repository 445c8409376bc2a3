import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { freshBuild } from '../../bench/crash/build.js';
import { startHarness } from '../../bench/crash/harness.js';
import { rowsOf } from '../../src/store/database.js';
import { connectToHolder } from '../../src/store/embedded/client.js';
import { lockFolder } from '../../src/store/embedded/folder-lock.js';
import { openEmbedded } from '../../src/store/embedded/open.js';
import { statement } from '../../src/store/embedded/protocol.js';
import { Store } from '../../src/store/store.js';
import { emptyDatabase, scratchFolder } from '../support/databases.js';

const emptyFolder = async () => (await emptyDatabase('embedded')).SMALLPRINT_DATA_DIR;

async function open(folder: string, role: 'bot' | 'command') {
  const store = await Store.open({ folder, role });
  onTestFinished(() => store.close());
  return store;
}

test('commands that open a folder at once lose no commit, even under a very long path', async () => {
  const folder = join(scratchFolder(), 'a folder with a long name'.repeat(6));
  cpSync(await emptyFolder(), folder, { recursive: true });
  const countOn = async () => {
    const store = await Store.open({ folder, role: 'command' });
    for (let n = 0; n < 25; n++)
      await store.write(async ({ timestamps }) => timestamps.set('count', ((await timestamps.get('count')) ?? 0) + 1));
    await store.close();
  };

  await Promise.all([countOn(), countOn(), countOn(), countOn()]);

  expect(await (await open(folder, 'command')).timestamps.get('count')).toBe(100);
});

test('a bot waits for a command to end, admits others, and refuses a second bot', async () => {
  const folder = await emptyFolder();
  const first = await Store.open({ folder, role: 'command' });
  const starting = Store.open({ folder, role: 'bot' });
  await first.timestamps.set('first', 1);
  await first.close();
  const bot = await starting;

  const client = await open(folder, 'command');
  await client.timestamps.set('guest', 2);
  expect([await client.timestamps.get('first'), await bot.timestamps.get('guest')]).toEqual([1, 2]);
  await expect(openEmbedded(folder, 'bot')).rejects.toThrow(`Another Smallprint bot is already running on ${folder}`);

  await bot.close();
  await expect(client.timestamps.get('guest')).rejects.toMatchObject({
    cause: { message: expect.stringContaining('Run the command again') },
  });
});

test('a client that dies in a transaction leaves nothing of it, and holds nobody up', async () => {
  const folder = await emptyFolder();
  const bot = await open(folder, 'bot');
  const { socket } = (await lockFolder(folder)) as { socket };

  await (await connectToHolder(socket))!.connection.exclusively(async (send) => {
    await send(statement('begin'));
    expect(await send(statement(`insert into marks values ('half', now())`))).toEqual({ rows: [] });
    socket.destroy();
  });

  await bot.write((tx) => tx.timestamps.set('whole', 1));
  expect(await rowsOf(bot.database.db, sql`select name from marks`)).toEqual([{ name: 'whole' }]);
});

test('kill -9 while the database is created, and again while it is migrated, spoils nothing', async () => {
  const harness = await startHarness('embedded');
  onTestFinished(() => harness.close());
  const folder = harness.environment.SMALLPRINT_DATA_DIR;
  mkdirSync(folder, { recursive: true });
  const creating = new Promise<void>((resolve) => {
    const watcher = watch(folder, (_, name) => name === 'db.new' && (watcher.close(), resolve()));
  });
  const bot = harness.spawn(['serve']);
  await creating;
  await bot.kill();
  expect(existsSync(join(folder, 'db'))).toBe(false);

  const dieMigrating = `
    const { openEmbedded } = await import('${freshBuild()}/store/embedded/open.js');
    const { FORMAT, migrateTo } = await import('${freshBuild()}/store/migrate.js');
    await (await openEmbedded('${folder}', 'bot')).transaction(async (tx) => {
      await migrateTo(tx, FORMAT);
      process.kill(process.pid, 'SIGKILL');
    });`;
  expect(spawnSync(process.execPath, ['--input-type=module'], { input: dieMigrating }).signal).toBe('SIGKILL');

  const added = await harness.spawn(['source', 'add', 'acme', 'https://acme.example/terms']).ended;
  expect(added).toMatchObject({ status: 0 });
});
