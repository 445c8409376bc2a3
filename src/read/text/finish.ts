import { fingerprint } from '../../core/fingerprint.js';
import { type Format, FORMAT_NAMES } from '../../core/format.js';
import type { PlacedLine, Reading, Unreadable } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { masked, noiseIn } from '../noise.js';
import { compilePattern } from '../patterns.js';
import { unreadable } from '../unreadable.js';
import { normaliseLine } from './normalise.js';
import { cutPassages } from './passages.js';
import { phraseKey, typedKey } from './phrases.js';
import { joinLines, type Line, placed, placesOf } from './placed-lines.js';

const DEFAULT_MIN_LENGTH = 200;

/**
 * The last steps of a reading: `from` and `to`, `dropLines`, `masks`, `anchors`, `keepLines`, `order`, `minLength`,
 * the fingerprint. The lines must be well-formed and free of NUL, as `normaliseLine` leaves them. `fields` is left empty.
 */
export async function finish(lines: Line[], rule: Rule, title: string | null = null): Promise<Reading> {
  const passage = cutPassages(lines.map(placed), rule);
  if (!Array.isArray(passage)) return passage;
  const withoutNoise = await noiseFilter(rule);
  const quiet = (some: PlacedLine[]): PlacedLine[] =>
    some.flatMap(({ text, place }) => withoutNoise([text]).map((rest) => ({ text: rest, place })));
  const all = rule.dropLines.length + rule.masks.length > 0 ? quiet(passage) : passage;
  const keeps = await Promise.all(rule.keepLines?.map(compilePattern) ?? []);
  const kept = keeps.length === 0 ? all : quiet(passage.filter(({ text }) => keeps.some((keep) => keep.test(text))));
  const ordered =
    rule.order === 'ignore' ? kept.toSorted((a, b) => Number(a.text > b.text) - Number(a.text < b.text)) : kept;
  const text = joinLines(ordered);
  const places = placesOf(ordered);
  return (
    // An anchor names the document, so it need not be among the few lines that are kept of it.
    missingAnchor(all, rule) ??
    (text === '' && all.length > 0 && minLengthOf(rule) > 0 ? nothingKept(all) : null) ??
    tooShort(text, rule) ?? {
      outcome: 'text',
      text,
      fingerprint: fingerprint(text),
      title,
      fields: {},
      ...(places.length > 0 && { places }),
    }
  );
}

/** `finish` for a format that has no elements, so that a selector cannot match. */
export async function finishUnstructured(
  format: Format,
  lines: Line[],
  rule: Rule,
  title: string | null = null,
): Promise<Reading> {
  const selector = rule.select[0] ?? rule.expect[0]?.select;
  if (selector === undefined) return finish(lines, rule, title);
  const message = `The address gives ${FORMAT_NAMES[format]}, in which “${selector}” cannot match. If that is the right document, use from and to instead.`;
  return unreadable('no_match', message, joinLines(lines.map(placed)));
}

export function minLengthOf({ minLength, watch, keepLines }: Rule): number {
  return minLength ?? (['text', 'pdf', 'auto'].includes(watch) && !keepLines ? DEFAULT_MIN_LENGTH : 1);
}

/** Takes `dropLines` out of lines, and the parts that `masks` match. */
export async function noiseFilter(rule: Rule): Promise<(lines: string[]) => string[]> {
  if (rule.dropLines.length === 0 && rule.masks.length === 0) return (lines) => lines;
  const drops = await Promise.all(rule.dropLines.map(compilePattern));
  const masks = await Promise.all(rule.masks.map(compilePattern));
  return (lines) =>
    lines
      .filter((line) => !drops.some((drop) => noiseIn(line, drop).length > 0))
      .map((line) => {
        const rest = masks.reduce(masked, line);
        return rest === line ? line : normaliseLine(rest);
      })
      .filter((line) => line !== '');
}

export async function withoutNoise(lines: string[], rule: Rule): Promise<string[]> {
  return (await noiseFilter(rule))(lines);
}

function nothingKept(lines: PlacedLine[]): Unreadable {
  const message = 'No line matches “keepLines”. See whether the page was reworded, and correct the rule.';
  return unreadable('no_match', message, joinLines(lines));
}

function missingAnchor(lines: PlacedLine[], { anchors }: Rule): Unreadable | null {
  if (anchors.length === 0) return null;
  const text = joinLines(lines);
  const key = phraseKey(text);
  const missing = anchors.find((anchor) => !key.includes(typedKey(anchor)));
  if (missing === undefined) return null;
  const message = `The text lacks “${missing}”, which it must contain. See whether the offer has ended, moved or been renamed, or the phrase is mistaken.`;
  return unreadable('anchor', message, text);
}

function tooShort(text: string, rule: Rule): Unreadable | null {
  const least = minLengthOf(rule);
  if (text.length >= least) return null;
  const message = `Only ${text.length} characters were read, and the rule expects at least ${least}. If that is the whole text, lower the least number of characters (minLength).`;
  return unreadable('too_short', message, text);
}
