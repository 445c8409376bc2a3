import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { fingerprint } from '../../src/core/fingerprint.js';
import { DAY, HOUR, MINUTE } from '../../src/core/time.js';
import { requestStamp } from '../../src/fetch/timestamp.js';
import { returns } from '../standing/support.js';
import { lacksOpenssl, startAuthority } from '../support/authority.js';
import { scratchFolder } from '../support/databases.js';
import { NO_IMPACT, startWorld } from '../support/world.js';
import { unpacked } from './unpack.js';

const flipped = (bytes: Buffer, at: number) =>
  Buffer.from(bytes.map((byte, place) => (place === at ? byte ^ 1 : byte)));

async function stamping() {
  const authority = await startAuthority();
  const world = await startWorld({ mode: null, settings: { SMALLPRINT_TIMESTAMP_URL: authority.url } });
  return { authority, world };
}

describe.skipIf(lacksOpenssl())('time stamps', () => {
  test.each(['rsa', 'ec'] as const)('only a right answer is taken, signed with %s', async (key) => {
    const authority = await startAuthority(key);
    const { sign } = authority;
    const good = await requestStamp(authority.url, 'list');
    expect(good).toEqual({ reply: expect.any(Buffer), stampedAt: expect.any(Number) });

    const hashAt = (query: Buffer) => query.indexOf(fingerprint('list'), 'hex');
    for (const [answer, problem] of [
      [() => 503, /status 503/],
      [() => 302, /redirect/],
      [() => Buffer.from('<html>'), /no time stamp/],
      [() => Buffer.alloc(2 ** 21), /more than 1 MB/],
      [() => sign(Buffer.from('no query')), /refused/],
      [() => (good as { reply: Buffer }).reply, /nonce/],
      [(query) => sign(flipped(query, hashAt(query))), /another hash/],
      [(query) => ((reply) => flipped(reply, reply.length - 1))(sign(query)), /signature/],
    ] as [typeof authority.answer, RegExp][]) {
      authority.answer = answer;
      expect(await requestStamp(authority.url, 'list')).toEqual({ problem: expect.stringMatching(problem) });
    }
  });

  test('one is made each day, a failure is told, and the next covers the gap', async () => {
    const { authority, world } = await stamping();
    await world.watch('acme', returns(30));
    await world.tick();
    await world.pass(2 * HOUR);
    expect(authority.requests).toBe(1);

    authority.answer = () => 503;
    await world.change('acme', returns(14));
    const { hash: head } = await world.decide('acme', NO_IMPACT);
    await world.pass(DAY - 8 * HOUR);
    await world.pass(MINUTE);
    expect(authority.requests).toBe(2);
    expect((await world.cli('check', '--summary')).out).toMatch(/Time stamps \(1\)\n- Nothing was stamped.*status 503/);
    expect(await world.cli('stamp')).toMatchObject({ status: 1, err: expect.stringContaining('status 503') });

    authority.answer = authority.sign;
    await world.change('acme', returns(7));
    await world.pass(HOUR);
    const { stamps } = world.context.store;
    const lines = (await stamps.byId(2))!.list.trimEnd().split('\n');
    expect(lines).toEqual([
      fingerprint((await stamps.byId(1))!.list),
      head,
      ...Array(2).fill(expect.stringMatching(/^[\da-f]{64}$/)),
    ]);
    expect((await world.cli('stamp', '--json')).rows).toMatchObject([
      { stamp: 'stamp-0003', records: 2, sightings: 0 },
    ]);
    expect((await world.cli('verify', '--json')).rows).toMatchObject([{ ok: true, stamps: 3 }]);
  });

  test('the steps in a pack lead from each text to a stamp, and one changed byte fails them', async () => {
    const { authority, world } = await stamping();
    await world.watch('acme', returns(30));
    await world.watch('secret', returns(99));
    await world.cli('stamp');
    world.clock.advance(HOUR);
    await world.change('acme', returns(14));
    await world.decide('acme', NO_IMPACT);
    await world.cli('stamp');
    world.clock.advance(HOUR);
    await world.change('acme', returns(7));
    const out = join(scratchFolder(), 'pack.zip');
    await world.cli('evidence', 'acme', '--out', out);
    const { folder, names, read } = await unpacked(readFileSync(out));
    expect(names.filter((name) => read(name).includes('secret'))).toEqual([]);
    expect(read('STAMPS.md')).toContain('Not stamped yet when this pack was compiled: 1 text or record.');

    const steps = [...read('STAMPS.md').matchAll(/^```sh\n([^]*?)^```/gm)].map(([, block]) => block).join('');
    const proved = () =>
      spawnSync('sh', ['-c', steps], { cwd: folder, encoding: 'utf8' }).stdout.match(/^Proved$/gm)?.length ?? 0;
    copyFileSync((await startAuthority()).root, join(folder, 'authority.pem'));
    expect(proved()).toBe(0);
    copyFileSync(authority.root, join(folder, 'authority.pem'));
    expect(proved()).toBe(2);

    const covered = names.filter((name) => /^(stamps|records)\/|^(texts|responses)\/.*000[12]/.test(name));
    expect(covered).toHaveLength(12);
    for (const name of covered) {
      const bytes = readFileSync(join(folder, name));
      writeFileSync(join(folder, name), flipped(bytes, bytes.length - 2));
      expect(proved(), name).toBe(1);
      writeFileSync(join(folder, name), bytes);
    }
  });

  test('verify finds what was altered after it was stamped', async () => {
    const { world } = await stamping();
    await world.watch('acme', returns(30));
    for (let n = 0; n < 3; n++) await world.cli('stamp');
    const run = (statement: string) => world.context.store.database.db.execute(sql.raw(statement));

    for (const [alteration, found] of [
      [`update versions set first_seen_at = first_seen_at - interval '1 day'`, /Version .* of acme is not on record/],
      [`update sightings set statement = replace(statement, 'acme.example', 'bolt.example')`, /sighting .* stamp-0001/],
      [`update stamps set list = upper(list) where id = 3`, /list, signature or time of .*stamp-0003/],
      [`update stamps set stamped_at = requested_at where id = 2`, /list, signature or time of .*stamp-0002/],
      [`delete from stamps where id = 2`, /stamp-0002 is missing/],
    ] as const) {
      expect((await world.cli('verify')).out).not.toMatch(found);
      await run(alteration);
      expect(await world.cli('verify')).toMatchObject({ status: 1, out: expect.stringMatching(found) });
    }
  });
});
