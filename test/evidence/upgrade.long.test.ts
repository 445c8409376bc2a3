// What earlier releases left behind must keep working. Never edit a data set to make this pass.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { scratchFolder } from '../support/databases.js';
import { startWorld, type World } from '../support/world.js';
import { returns } from './everything.js';
import { unpacked } from './unpack.js';

const RELEASES = fileURLToPath(new URL('../fixtures/releases', import.meta.url));

describe.each(readdirSync(RELEASES).filter((name) => /^\d/.test(name)))('the data of release %s', (release) => {
  const file = (name: string) => join(RELEASES, release, name);
  const { now, card, answers } = JSON.parse(readFileSync(file('expected.json'), 'utf8'));

  async function expectWhole(world: World) {
    for (const { command, rows } of answers)
      expect((await world.cli(...command, '--json')).rows, command.join(' ')).toMatchObject(rows);

    // What a pack of that release vouches for is still in the chain, and in a new pack byte for byte.
    const out = join(scratchFolder(), 'pack.zip');
    await world.cli('evidence', 'acme', '--out', out);
    const [old, fresh] = [await unpacked(readFileSync(file('pack.zip'))), await unpacked(readFileSync(out))];
    const hashed = old.names.filter((name) => /^(texts|responses|records|supplied-by-hand)\//.test(name));
    expect(hashed.length).toBeGreaterThan(10);
    expect(hashed.map(fresh.read)).toEqual(hashed.map(old.read));
    const head = /ended in <code>(\w+)/.exec(old.read('timeline.html'))![1];
    expect((await world.cli('verify', '--head', head)).status).toBe(0);

    await world.ada.click(card, 'Accept');
    expect((await world.ada.submit({ impact: 'No impact', Note: 'Agreed after all.' })).view).toBeNull();
    expect(await world.status('acme')).toMatchObject({ candidate: null });

    world.site.serve('/acme', returns(7));
    await world.pass(DAY);
    await world.slack.message('14 days → 7 days');
    expect((await world.cli('verify')).status).toBe(0);
  }

  test('opens as a data folder', async () => {
    const SMALLPRINT_DATA_DIR = scratchFolder();
    execFileSync('tar', ['-xJf', file('data.tar.xz'), '-C', SMALLPRINT_DATA_DIR]);
    await expectWhole(await startWorld({ database: 'embedded', start: now, settings: { SMALLPRINT_DATA_DIR } }));
  });

  test.each(['yaml', 'csv'])('is imported from its export as %s', async (format) => {
    const world = await startWorld({ mode: null });
    expect(await world.cli('import', file(`export.${format}`))).toMatchObject({ status: 0 });
    const listed = answers.find(({ command }) => command.join(' ') === 'source list').rows;
    // An export of 0.1.0 leaves out the kind `text`, and an import that names none gives `auto`.
    const kindOf = (watch: string) => (release === '0.1.0' && watch === 'text' ? 'auto' : watch);
    expect((await world.cli('source', 'list', '--json')).rows).toMatchObject(
      listed.map(({ held, rule, ...row }) => ({ ...row, rule: { ...rule, watch: kindOf(rule.watch) } })),
    );
  });

  test('is restored from its backup', async () => {
    const world = await startWorld({ start: now });
    await world.stop();
    expect(await world.cli('restore', file('backup.jsonl.gz'))).toMatchObject({ status: 0 });
    await world.start();
    await expectWhole(world);
  });
});
