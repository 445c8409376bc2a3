import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { UNASSESSED } from '../../src/core/assessment.js';
import { ruleSchema } from '../../src/core/rule.js';
import { figureMoves } from '../../src/diff/figure-moves.js';
import { read } from '../../src/read/read.js';
import { outdatedIn, statementSetOf } from '../../src/values/outdated.js';
import { outdatingOf } from '../../src/values/outdating.js';
import { statementsIn } from '../../src/values/statements.js';
import { lacksShared, shared } from '../support/shared.js';

const FOLDER = 'corpus/offers/pairs';

/** Written apart from the matcher, and knows a figure only by its digits. */
const FIGURE =
  /[$€£₫] ?\d[\d,.]*\d|[$€£₫] ?\d|\d[\d,.]* ?(?:€|%|ドル|小时|天|days?\b|months?\b|years?\b)|\d\d? (?:March|April) \d{4}|\d\d?\/\d\d?\/\d{2,4}|\d\d?(?::\d\d)? ?[ap]m\b/gi;
const digitsOf = (figure: string) => figure.replace(/\D/g, '');

/** The figures that the passages which an editor must see have less often than they had. */
function movedIn(before: string, after: string) {
  const [old, fresh] = [before, after].map((text) => text.match(FIGURE)?.map(digitsOf) ?? []);
  const count = (figures: string[], figure: string) => figures.filter((other) => other === figure).length;
  return [...new Set(old)].filter((figure) => count(fresh, figure) < count(old, figure));
}

test.skipIf(lacksShared(FOLDER, 'The measure of outdated figures'))(
  'with the old page standing in for ours, nine in ten of the figures that moved are named',
  { timeout: 300_000 },
  async () => {
    const total = { steps: 0, moved: 0, found: 0, named: 0, needless: 0, entries: 0, needlessEntries: 0 };
    for (const id of readdirSync(shared(FOLDER))) {
      const series = JSON.parse(readFileSync(shared(`${FOLDER}/${id}/series.json`), 'utf8'));
      const file = (name: string) =>
        execFileSync('tar', ['-xJOf', shared(`${FOLDER}/${id}/snapshots.tar.xz`), '--wildcards', `*${name}`], {
          maxBuffer: 1e8,
        });
      const passages = (name: string) => file(series.snapshots.find((one) => one.file === name).reference).toString();
      const text = async (name: string) =>
        (await read({ body: file(name), contentType: 'text/html', url: series.url }, ruleSchema.parse({}))).text;

      for (const { from, to } of series.steps.filter(({ label }) => label === 'changed')) {
        const [before, after] = [await text(from), await text(to)];
        const change = {
          id,
          subject: id,
          era: 0,
          status: 'open',
          needsUpdate: false,
          moves: figureMoves(before, after),
        };
        const entries = outdatedIn(
          [statementSetOf(null, statementsIn(before))],
          outdatingOf(change, [change]),
          UNASSESSED,
        );
        const moved = movedIn(passages(from), passages(to));
        const isMoved = ({ said, was }) => moved.includes(digitsOf(said)) || moved.includes(digitsOf(was.text));
        const missed = moved.filter((figure) => !entries.some(({ said }) => digitsOf(said) === figure));
        const named = [...new Set(entries.map(({ was }) => was))];
        const needless = named.filter((was) => !entries.some((entry) => entry.was === was && isMoved(entry)));
        if (missed.length + needless.length > 0)
          console.log(
            `${id} ${from}: missed ${missed.join(' ')}; needless ${needless.map((was) => was.text).join(' | ')}`,
          );
        total.steps += 1;
        total.moved += moved.length;
        total.found += moved.length - missed.length;
        total.named += named.length;
        total.needless += needless.length;
        total.entries += entries.length;
        total.needlessEntries += entries.filter(({ was }) => needless.includes(was)).length;
      }
    }
    console.log(total);
    expect(total.steps).toBe(29);
    expect(total.found / total.moved).toBeGreaterThanOrEqual(0.9);
    expect(total.needless / total.named).toBeLessThan(1 / 3);
  },
);
