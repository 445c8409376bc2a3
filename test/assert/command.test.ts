import { describe, expect, it } from 'vitest';
import { assert } from '../../src/cli/commands/assert.js';
import { Output } from '../../src/cli/output.js';
import { Session } from '../../src/cli/session.js';
import { sha1, sha256, useFiles, usePages } from './support.js';

const file = useFiles();
const serve = usePages();
const OTHER = '0'.repeat(64);

async function capture(json, command) {
  const printed = { out: '', err: '' };
  const status = await command(
    new Output({ out: (text) => (printed.out += text), err: (text) => (printed.err += text) }, json),
  );
  return { status, ...printed };
}
const run = (target, flags, { json = false, githubActions = false, network = undefined } = {}) =>
  capture(json, (output) =>
    assert(new Session(output, { network, environment: { GITHUB_ACTIONS: String(githubActions) } }), target, flags),
  );

const page = file('page.html', '<nav>Menu</nav><main><p>Pay €5 now.</p></main>');

describe('with a hash', () => {
  it('hashes the bytes where there is no rule', async () => {
    expect(await run(file('a', 'a'), { hash: sha256('a') })).toMatchObject({ status: 0 });
    const { status, out } = await run(file('a', 'b'), { hash: sha256('a'), runbook: 'Ask legal.' });
    expect([status, out]).toEqual([1, expect.stringContaining(`${sha256('b')}\nRunbook: Ask legal.`)]);
  });

  it.each([
    [{ minLength: '1' }, 'Pay €5 now.'],
    [{ watch: 'markup', select: ['p'] }, '<p>Pay €5 now.</p>'],
  ])('expects the fingerprint of the text that %j reads', async (flags, text) => {
    expect(await run(page, { ...flags, hash: sha256(text) })).toMatchObject({ status: 0 });
  });

  it('takes zavod’s hash of a text', async () => {
    expect(await run(page, { textOnly: true, hash: sha1('menupay€5now.') })).toMatchObject({ status: 0 });
  });

  it('shows a diff from the reviewed text', async () => {
    const flags = { select: ['main'], minLength: '1', hash: OTHER, text: file('old.txt', 'Pay €4 now.\n') };
    const { out } = await run(page, flags, { json: true });
    expect(JSON.parse(out)).toMatchObject({
      result: 'mismatch',
      diff: expect.stringContaining('-Pay €4 now.\n+Pay €5'),
    });
  });

  it('fails when the fetch does', async () => {
    const { url, via } = serve({ status: 500 });
    const { status, out } = await run(url, { hash: OTHER }, { json: true, network: via.network });
    expect([status, JSON.parse(out)]).toMatchObject([1, { result: 'failed', reason: 'status' }]);
  });
});

describe('with a reviewed CSV', () => {
  const flags = (cited) => ({
    rule: file('rule.yml', 'items: $[*]\nkey: id'),
    reviewed: file('reviewed.csv', `id\n${cited}`),
    column: 'id',
  });

  it.each([
    ['[{"id":1},{"id":2}]', '1\n2', 0, []],
    ['[{"id":1},{"id":2}]', '1', 1, [{ result: 'unreviewed', key: '2' }]],
    ['[]', '1', 1, [{ result: 'failed', reason: 'no_match' }]],
  ])('%s against %j', async (index, cited, expectedStatus, rows) => {
    const { status, out } = await run(file('index.json', index), flags(cited), { json: true });
    expect([
      status,
      out
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    ]).toMatchObject([expectedStatus, rows]);
  });
});

it.each([
  [{}, 'invalid'],
  [{ hash: 'abc' }, 'invalid'],
  [{ reviewed: 'a.csv' }, 'invalid'],
  [{ hash: OTHER, reviewed: 'a.csv', column: 'a' }, 'invalid'],
  [{ hash: OTHER, textOnly: true, watch: 'markup' }, 'invalid'],
  [{ hash: OTHER, select: ['p['] }, 'invalid'],
  [{ hash: OTHER }, 'rejected_file'],
  [{ hash: OTHER, select: ['p'] }, 'rejected_file'],
])('refuses %j', async (flags, code) => {
  await expect(run(`${page}.missing`, flags)).rejects.toMatchObject({ code });
});

describe('under GitHub Actions', () => {
  const lines = '::notice::hello\nsee ##[group]hello\n100%0A \x1b[2J';
  const flags = { hash: OTHER, text: file('reviewed.txt', `${lines}\nold`) };

  it.each([false, true])('prints one annotation and no other command (JSON: %s)', async (json) => {
    const { out, err } = await run(file('now.txt', `${lines}\nnew`), flags, { githubActions: true, json });
    const commands = (out + err).split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));
    expect(commands).toEqual([expect.stringMatching(/^::error title=smallprint assert::.*%0A 100%250A .*%0A\+new$/)]);
    expect(out + err).not.toMatch(/##\[/);
    expect(out + err).not.toContain('\x1b');
    if (json) expect(JSON.parse(out).result).toBe('mismatch');
  });

  it('prints none for a match, or elsewhere', async () => {
    expect((await run(file('a', 'a'), { hash: sha256('a') }, { githubActions: true })).out).not.toContain('::');
    expect((await run(file('a', 'a'), { hash: OTHER })).out).not.toContain('::');
  });
});
