import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { unifiedDiff } from '../../src/diff/unified.js';

const names = { before: 'accepted.txt', after: 'observed.txt' };

it('gives three lines of context', () => {
  expect(unifiedDiff('1\n2\n3\n4\n5\n6', '1\n2\n3\n4\nfive\n6', names)).toBe(
    '--- accepted.txt\n+++ observed.txt\n@@ -2,5 +2,5 @@\n 2\n 3\n 4\n-5\n+five\n 6\n',
  );
});

it('is empty for equal texts', () => {
  expect(unifiedDiff('a', 'a', names)).toBe('');
});

it('keeps a name on its line', () => {
  expect(unifiedDiff('a', 'b', { before: 'x\n+++ y', after: 'z' })).toMatch(/^--- x \+\+\+ y\n\+\+\+ z\n@@/);
});

const lacksPatch = spawnSync('patch', ['--version']).error !== undefined && !process.env.CI;
if (lacksPatch) console.warn('SKIPPED: applying diffs needs the program "patch", which is absent.');

describe.skipIf(lacksPatch)('patch', () => {
  const folder = mkdtempSync(join(tmpdir(), 'smallprint-patch-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  function expectToApply(before, after) {
    const file = join(folder, 'text');
    const asFile = (text) => (text === '' ? '' : `${text}\n`);
    writeFileSync(file, asFile(before));
    execFileSync('patch', ['--fuzz=0', '--force', file], { input: unifiedDiff(before, after, names) });
    expect(readFileSync(file, 'utf8')).toBe(asFile(after));
  }

  it('fills and empties a file', () => {
    expectToApply('', 'a\nb');
    expectToApply('a\nb', '');
  });

  it('applies the diff of any two texts, even those that look like diffs', () => {
    const line = fc.constantFrom('a', 'b', 'c', '', '-- x', '++ y', '@@ -1 +1 @@', '\\ No newline', '日本 €');
    const text = fc.array(line, { maxLength: 12 });
    fc.assert(
      fc.property(text, text, text, text, text, (a, b, middle, c, d) => {
        const [before, after] = [[a, middle, c].flat().join('\n'), [b, middle, d].flat().join('\n')];
        fc.pre(before !== after);
        expectToApply(before, after);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it('applies a coarse diff', () => {
    const shuffled = (step) => Array.from({ length: 9000 }, (_, n) => `line ${(n * step) % 101}`).join('\n');
    expectToApply(shuffled(3), shuffled(7));
  });
});
