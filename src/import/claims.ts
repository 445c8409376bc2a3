import { isDeepStrictEqual } from 'node:util';
import { type Claim, claimIdFor, claimSchema, declared, MAX_NAME } from '../core/claim.js';
import { distinct, groupBy, indexById } from '../core/lists.js';
import { Refusal } from '../core/refusal.js';
import { freeId } from '../core/source.js';
import { readAddress } from '../core/url.js';
import { clip } from '../core/words.js';
import { readLastDay } from '../values/last-day.js';
import { quote } from './address.js';
import type { Mapping } from './shapes.js';
import type { ImportedClaim } from './types.js';

/** A file writes all its dates one way, so its `31/05/2026` says what its `03/05/2026` means. */
export function dateLanguageOf(inputs: Mapping[]): string | undefined {
  const orders = inputs.map(({ validUntil }) => {
    const [, first, second] = /^(\d\d?)[/-](\d\d?)[/-]/.exec(textOf(validUntil) ?? '') ?? [];
    return Number(first) > 12 ? 'en-GB' : Number(second) > 12 ? 'en-US' : null;
  });
  const [order, ...others] = distinct(orders);
  return others.length === 0 ? order : undefined;
}

/** Takes what an entry says of our claim out of what it says of the source. A cell such as "ongoing" only gets a note. */
export function splitClaim(
  { claim: id, ourPage, validUntil, ...source }: Mapping,
  dateLanguage: string | undefined,
): { source: Mapping; claim: ImportedClaim | null; notes: string[] } {
  const notes: string[] = [];
  const readOrNote = (cell: unknown, what: string, read: (text: string) => string): string | null => {
    const text = textOf(cell);
    try {
      return text === undefined ? null : read(text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notes.push(`Not carried over: ${what}. ${error.message}`);
      return null;
    }
  };
  const given = textOf(id);
  const name = textOf(source.name) ?? given;
  const claim = {
    id: given === undefined ? null : claimIdFor(given),
    name: name === undefined ? null : clip(name, MAX_NAME),
    page: readOrNote(ourPage, 'our page', addressIn),
    until: readOrNote(validUntil, 'the last day', (text) => readLastDay(text, { language: dateLanguage })),
  };
  return { source, claim: (claim.id ?? claim.page ?? claim.until) === null ? null : claim, notes };
}

/** A row that brings a claim, with the id that its source has or gets, and its notes, which are added to. */
export interface ClaimRow {
  claim: ImportedClaim;
  source: string;
  notes: string[];
}

/** The claims that the rows add or change. A known one keeps its values, its other sources and what a row leaves empty. */
export function planClaims(rows: ClaimRow[], known: Claim[]): Claim[] {
  const stored = indexById(known);
  const bySource = groupBy(
    known.flatMap((claim) => claim.sources.map((source) => ({ source, claim }))),
    ({ source }) => source,
  );
  const taken = new Set(distinct([...stored.keys(), ...rows.map(({ claim }) => claim.id)]));
  const planned = new Map<string, Claim>();
  const idFor = ({ claim: { name, page }, source }: ClaimRow): string => {
    const free = (bySource.get(source) ?? []).map(({ claim }) => claim).filter(({ id }) => !planned.has(id));
    const namesakes = [...free.filter((claim) => claim.name === name), ...free.filter(({ id }) => id === source)];
    const same = namesakes.find((claim) => claim.page === page) ?? namesakes[0];
    return same?.id ?? freeId(source, taken);
  };

  for (const row of rows) {
    const id = row.claim.id ?? idFor(row);
    const before = planned.get(id) ?? stored.get(id);
    const { success, data, error } = claimSchema.safeParse({
      id,
      sources: [...(before?.sources ?? []), row.source],
      values: before?.values,
      name: before?.name ?? row.claim.name,
      page: row.claim.page ?? before?.page,
      until: row.claim.until ?? before?.until,
    });
    if (!success) {
      row.notes.push(
        `Not carried over: the claim ${id}. Its ${error.issues.map(({ path, message }) => `${path.join('.')} ${message}`).join('; ')}.`,
      );
      continue;
    }
    taken.add(id);
    planned.set(id, data);
    if (differs(data, before)) row.notes.push(claimInWords(data, before));
  }
  return [...planned.values()].filter((claim) => differs(claim, stored.get(claim.id)));
}

function differs(claim: Claim, before: Claim | undefined): boolean {
  return !before || !isDeepStrictEqual(declared(claim), declared(before));
}

/** Names what is new about it. */
function claimInWords({ id, name, sources, page, until }: Claim, before: Claim | undefined): string {
  const news = [
    page !== null && page !== before?.page && `on ${page}`,
    until !== null && until !== before?.until && `valid until ${until}`,
    before && name !== null && name !== before.name && `named “${name}”`,
  ];
  const added = before ? sources.filter((source) => !before.sources.includes(source)) : [];
  const resting = added.map(
    (source) => ` It comes to rest on ${source} too, and is not listed while that is unaccepted or lapsed.`,
  );
  return `${[`${before ? 'Updates' : 'Brings'} the claim ${id}`, ...news.filter(Boolean)].join(', ')}.${resting.join('')}`;
}

function addressIn(text: string): string {
  const address = readAddress(text);
  if ('problem' in address) throw new Refusal('invalid', `${quote(text)} ${address.problem}.`);
  return new URL(address.url).href;
}

function textOf(cell: unknown): string | undefined {
  return typeof cell === 'string' && cell.trim() !== '' ? cell.trim() : undefined;
}
