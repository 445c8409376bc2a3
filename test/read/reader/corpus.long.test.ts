import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { read } from '../../../src/read/read.js';
import { loadSeriesOf, seriesIds } from '../../support/corpus.js';
import { lacksShared, shared } from '../../support/shared.js';
import { raw, rule } from './helpers.js';
import { letters, shareKept } from './measure.js';
import { bothTrees } from './stock-parser.js';

const readFile = (body: Uint8Array | string, input = {}) => read(raw(body, null, null), rule(input));
const corpusFile = (path: string) => readFileSync(shared(`corpus/${path}`));
const indexOf = (set: string) => JSON.parse(corpusFile(`${set}/index.json`).toString());

/** The reference texts of a series, one for each name. */
function referencesOf(corpus: string, id: string, names: string[]) {
  const archive = shared(`${corpus}/pairs/${id}/snapshots.tar.xz`);
  return new Map([...new Set(names)].map((name) => [name, execFileSync('tar', ['-xJOf', archive, name]).toString()]));
}

function load(corpus: string) {
  return seriesIds(corpus).map((id) => {
    const series = loadSeriesOf(corpus, id);
    const names = series.snapshots.flatMap(({ reference }) => reference ?? []);
    return { ...series, references: referencesOf(corpus, id, names) };
  });
}

describe.skipIf(lacksShared('corpus', 'The reader’s tests on real pages'))('real pages', () => {
  let corpus: ReturnType<typeof load>;
  let offers: ReturnType<typeof load>;

  beforeAll(() => {
    [corpus, offers] = [load('corpus'), load('corpus/offers')];
  });

  async function score(withSelectors: boolean, all = corpus, labelled = { changed: 58, unchanged: 441 }) {
    const faults = { missed: [], falseAlerts: [], notWhole: [], refused: [], lostAreaRead: [] } as Record<
      string,
      string[]
    >;
    const seen = { changed: 0, unchanged: 0 };
    for (const { id, snapshots, steps, select, remove, references, referenceHasFurniture } of all) {
      const versions = new Map<string, string | null>();
      const measured = new Set<string>();
      for (const { file, body, readable, reference } of snapshots) {
        const reading = await readFile(body, withSelectors ? { select, remove } : {});
        const version = reading.outcome === 'text' ? reading.fingerprint : null;
        versions.set(file, version);
        if (readable && version === null) faults.refused.push(`${id} ${file}`);
        if (!readable && version !== null && withSelectors) faults.lostAreaRead.push(`${id} ${file}`);
        if (!readable || measured.has(reference + version) || (referenceHasFurniture && !withSelectors)) continue;
        measured.add(reference + version);
        if (!(shareKept(references.get(reference), reading.text) >= 0.99)) faults.notWhole.push(`${id} ${file}`);
      }
      for (const { from, to, label } of steps) {
        const alerts = !!versions.get(from) && !!versions.get(to) && versions.get(from) !== versions.get(to);
        if (label in seen) seen[label]++;
        if (label === 'changed' && !alerts) faults.missed.push(`${id} ${to}`);
        if (label === 'unchanged' && alerts) faults.falseAlerts.push(`${id} ${to}`);
      }
    }
    expect(seen).toEqual(labelled);
    return faults;
  }

  it('makes no mistake with the series’ own selectors', async () => {
    expect(Object.values(await score(true)).flat()).toEqual([]);
  });

  it('finds every change and keeps every document without selectors, with at most 3 false alerts', async () => {
    const { falseAlerts, ...others } = await score(false);
    expect(Object.values(others).flat()).toEqual([]);
    expect(falseAlerts.length, falseAlerts.join('\n')).toBeLessThanOrEqual(3);
  });

  it('does as well on offers and price lists', async () => {
    const { falseAlerts, ...others } = await score(false, offers, { changed: 29, unchanged: 60 });
    expect(Object.values(others).flat()).toEqual([]);
    expect(falseAlerts.length, falseAlerts.join('\n')).toBeLessThanOrEqual(3);
  });

  it('keeps the key phrases of single offers, and warns of just those whose prices are elsewhere', async () => {
    for (const { file, mustContain, pricesAreIn } of indexOf('offers/singles')) {
      const reading = await readFile(gunzipSync(corpusFile(`offers/singles/${file}`)));
      const isWarned = reading.warnings?.some(({ code }) => code === 'prices_missing') ?? false;
      expect([reading.outcome, isWarned], file).toEqual(['text', pricesAreIn !== undefined]);
      for (const phrase of pricesAreIn ? [] : mustContain)
        expect(letters(reading.text), file).toContain(letters(phrase));
    }
  });

  it('builds the tree that stock parse5 builds', () => {
    for (const series of [...corpus, ...offers]) {
      const [ours, stock] = bothTrees(firstOf(series).body.toString());
      expect(ours === stock, series.id).toBe(true);
    }
  });

  it('refuses every wrong page but a site’s own front page', async () => {
    for (const { file, kind } of indexOf('wrong')) {
      const reading = await readFile(gunzipSync(corpusFile(`wrong/${file}`)));
      if (kind !== 'other-page')
        expect(reading, file).toMatchObject({ reason: expect.stringMatching(/challenge|wrong_page/) });
    }
  });

  it('reads legacy encodings', async () => {
    for (const { file, mustContain } of indexOf('encodings')) {
      const { text } = await readFile(gunzipSync(corpusFile(`encodings/${file}`)), { select: 'body' });
      for (const phrase of mustContain) expect(letters(text), file).toContain(letters(phrase));
    }
  });

  it('keeps nine tenths of each PDF and finds its changes', async () => {
    for (const { versions } of indexOf('pdf')) {
      let previous = '';
      for (const { file, reference, expected } of versions) {
        const { outcome, text } = await readFile(corpusFile(`pdf/${file}`), { watch: 'pdf' });
        expect(outcome, file).toBe('text');
        expect(shareKept(corpusFile(`pdf/${reference}`).toString(), text), file).toBeGreaterThanOrEqual(0.9);
        if (expected === 'changed') expect(text, file).not.toBe(previous);
        previous = text;
      }
    }
  });

  const anyPage = () => fc.nat(corpus.length - 1).map((index) => corpus[index]);
  const firstOf = (series) => series.snapshots.find(({ readable }) => readable);

  it('gives a new fingerprint for one small edit anywhere in the terms', async () => {
    const edits = [
      (words: string) => `${words} not`,
      (words: string) => `${words}7`,
      (words: string) => `€${words}`,
      (words: string) => words.replace(/[a-z]/, (letter) => letter.toUpperCase()),
    ];
    await fc.assert(
      fc.asyncProperty(anyPage(), fc.noBias(fc.nat()), fc.constantFrom(...edits), async (series, place, edit) => {
        const { body, reference } = firstOf(series);
        const html = body.toString();
        // Taken from the reference, so that text which the reader drops is edited too.
        const phrases = series.references.get(reference).match(/[a-z]+(?: [a-z]+){5}/g) ?? [];
        const phrase = phrases[place % phrases.length];
        fc.pre(!series.referenceHasFurniture && phrase !== undefined && html.includes(phrase));
        const [before, after] = [await readFile(html), await readFile(html.replaceAll(phrase, edit(phrase)))];
        expect(after.outcome).toBe('text');
        expect(after.text === before.text, `${series.id}: ${phrase}`).toBe(false);
      }),
      { seed: 5, numRuns: 120, endOnFailure: true },
    );
  });

  it('gives the same fingerprint when only the markup changes', async () => {
    const changes = [
      (html: string) => html.replace(/<(p|li|div|td)([ >])/g, '\n  <$1 data-build="9f2c"$2'),
      (html: string) => html.replaceAll(' class="', ' class="css-1q2w3e '),
      (html: string) => html.replaceAll('</p>', '<!-- cached --><script nonce="x1">track("</div>")</script></p>'),
      (html: string) => html.replace(/(<p>[^<]+?) (\w+) /g, '$1&nbsp;<span>$2</span>\r\n\t'),
      (html: string) => html.replace(/<(\/?)(p|li|ul|div)\b/g, (tag) => tag.toUpperCase()),
    ];
    await fc.assert(
      fc.asyncProperty(anyPage(), fc.shuffledSubarray(changes, { minLength: 1 }), async (series, chosen) => {
        // Scripts go first, since markup within their strings is not to be edited.
        const html = firstOf(series)
          .body.toString()
          .replace(/<script[^]*?<\/script>/g, '');
        const changed = chosen.reduce((source, change) => change(source), html);
        expect((await readFile(changed)).text, series.id).toBe((await readFile(html)).text);
      }),
      { seed: 5, numRuns: 80, endOnFailure: true },
    );
  });
});
