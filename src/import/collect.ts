import { z } from 'zod';
import { keysOf } from '../core/declared.js';
import { checkPartnerSettings, type Partner } from '../core/partner.js';
import { Refusal } from '../core/refusal.js';
import { slugify, sourceSchema, type SourceSpec, typedText } from '../core/source.js';
import { validate } from '../core/validate.js';
import { rejectedFile } from '../read/files/rejected.js';
import { defaultKind, importedAddress, quote } from './address.js';
import { dateLanguageOf, splitClaim } from './claims.js';
import { isMapping } from './shapes.js';
import type { Draft, Found, ImportEntry, ImportFile, ImportProblem } from './types.js';

export const MAX_SOURCES = 25_000;

export function refuseTooMany(count: number): void {
  if (count > MAX_SOURCES)
    throw rejectedFile(`The file lists more than ${MAX_SOURCES.toLocaleString('en')} sources. Split it.`);
}

/** Validates what a format's reader found, and gives each source an id that is unique in the file. */
export function collect({ format, complete = false, drafts, notes }: Found): ImportFile {
  refuseTooMany(drafts.length);
  const file: ImportFile = { format, complete, entries: [], partners: [], problems: [], notes: [...notes] };
  const placeOfId = new Map<string, string>();
  const placeOfSource = new Map<string, string>();

  const dateLanguage = dateLanguageOf(drafts.flatMap((draft) => ('input' in draft ? [draft.input] : [])));

  for (const draft of drafts) {
    if ('input' in draft && draft.isPartner) {
      const partner = orProblem(draft.where, () => partnerOf(draft, file.partners));
      if ('message' in partner) file.problems.push(partner);
      else file.partners.push(partner);
      continue;
    }
    const entry = 'input' in draft ? orProblem(draft.where, () => entryOf(draft, dateLanguage)) : draft;
    if ('message' in entry) {
      file.problems.push(entry);
      continue;
    }
    const { where, source, idGiven } = entry;
    const whole = JSON.stringify([idGiven, source, entry.claim, entry.notes]);
    const twin = placeOfSource.get(whole);
    const namesake = idGiven ? placeOfId.get(source.id) : undefined;
    if (twin !== undefined) {
      file.notes.push(`Left out: ${where}, which repeats ${twin}.`);
    } else if (namesake !== undefined) {
      file.problems.push({ where, message: `The id ${quote(source.id)} is already used by ${namesake}.` });
    } else {
      placeOfSource.set(whole, where);
      if (idGiven) placeOfId.set(source.id, where);
      file.entries.push(entry);
    }
  }
  giveIds(file.entries, new Set(placeOfId.keys()));
  return file;
}

/** A refusal of one source is a problem with that source, not with the file. */
export function orProblem<T>(where: string, work: () => T): T | ImportProblem {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal && error.code === 'invalid') return { where, message: error.message };
    throw error;
  }
}

function partnerOf({ input: { partner, ...settings } }: Draft, earlier: Partner[]): Partner {
  const name = validate(z.object({ name: typedText(500) }), { name: partner }).name;
  if (earlier.some((other) => other.name === name))
    throw new Refusal('invalid', `The partner ${quote(name)} is there twice.`);
  return { name, declared: checkPartnerSettings(settings) };
}

function entryOf({ where, input: whole, notes, implied = [] }: Draft, dateLanguage: string | undefined): ImportEntry {
  const { source: input, claim, notes: onClaim } = splitClaim(whole, dateLanguage);
  const { url, notes: onAddress } = importedAddress(typeof input.url === 'string' ? input.url : '');
  const { id, rule = {} } = input;
  const source = validate(sourceSchema, {
    ...input,
    url,
    id: id ?? 'unnamed',
    rule: isMapping(rule) ? { ...rule, watch: rule.watch ?? defaultKind(url) } : rule,
  });
  return {
    where,
    source,
    given: Object.keys(keysOf(input)).filter((key) => !implied.includes(key)),
    idGiven: id !== undefined,
    notes: [...onAddress, ...notes],
    ...(onClaim.length > 0 && { claimNotes: onClaim }),
    ...(claim && { claim }),
  };
}

function giveIds(entries: ImportEntry[], taken: Set<string>): void {
  const unnamed = entries.filter(({ idGiven }) => !idGiven).map(({ source }) => source);
  const uses = new Map<string, number>();
  for (const stem of unnamed.map(stemOf)) uses.set(stem, (uses.get(stem) ?? 0) + 1);

  const lastSuffix = new Map<string, number>();
  for (const source of unnamed) {
    let stem = stemOf(source);
    // Twelve partners' "Terms" are told apart better by partner than by number.
    if (uses.get(stem) !== 1 && source.partner && !stem.includes(slugify(source.partner))) {
      stem = slugify(`${source.partner} ${stem}`);
    }
    let suffix = lastSuffix.get(stem) ?? 1;
    for (source.id = stem; taken.has(source.id);) source.id = `${stem}-${++suffix}`;
    lastSuffix.set(stem, suffix);
    taken.add(source.id);
  }
}

function stemOf({ name = '', url }: SourceSpec): string {
  const fromName = slugify(name);
  return /[a-z]/.test(fromName) ? fromName : slugify(url) || 'source';
}
