import { isDeepStrictEqual } from 'node:util';
import { hasCopy } from '../../core/documents.js';
import { fingerprint } from '../../core/fingerprint.js';
import type { Link, Readable } from '../../core/reading.js';
import type { Difference } from '../../core/review/groups.js';
import type { Candidate } from '../../core/review/state.js';
import { type Rule, ruleSchema } from '../../core/rule.js';
import type { Source, Version } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { READER_VERSION } from '../../read/version.js';
import { readAgain } from '../../retrieve/retrieve.js';
import type { Responses, Retrieved } from '../../retrieve/types.js';
import type { Context } from '../context.js';
import { type LastParts, responsesOf, withDocumentsOf } from './parts.js';

const WHOLE_PAGE = ruleSchema.parse({ select: 'body', minLength: 1 });

/** Our rule or our reader, if the reference's response and the new one agree under the old way of reading and the new. */
export async function whatOfOursChanged(
  context: Context,
  source: Source,
  reference: Version,
  retrieved: Retrieved & { reading: Readable },
  earlier: LastParts | undefined,
): Promise<Difference['onlyOurs']> {
  const { store } = context;
  const { reading, documents } = retrieved;
  const sameReader = reference.reader === READER_VERSION;
  const sameRule = reference.revision === source.revision;
  const wasRead = ({ address }: Link): boolean => reference.documents.some((part) => part.address === address);
  // A document that we could not read before enters the watch, though the partner has changed nothing.
  const readsMore =
    !documents.filter(hasCopy).every(wasRead) &&
    reference.documents.every((part) => documents.some(({ address }) => address === part.address));
  if (sameReader && sameRule && !readsMore) return null;
  const then = await store.archive.responses(reference);
  const old = (await store.sources.revisions(source.id)).find(({ revision }) => revision === reference.revision);
  if (!then || !old) return null;
  const fresh = await responsesOf(context, retrieved, earlier);
  // What scripts add was not watched before the browser was chosen, so only what the server sent can be compared.
  const served = old.rule.render ? undefined : retrieved.page.served;
  const now = served ? { ...fresh, page: served } : fresh;
  const oldSide = withDocumentsOf(now, then);
  // Only the documents that were accepted, as they are now.
  const newSide = {
    page: now.page,
    documents: new Map([...then.documents].map(([address, raw]) => [address, now.documents.get(address) ?? raw])),
  };

  const read = (side: Responses, rule: Rule, language?: string | null): Promise<Readable | null> =>
    readAgain(context, { url: source.spec.url, rule, language: language ?? undefined }, side);
  const agreedBefore = async (): Promise<boolean> => {
    if (isDeepStrictEqual(hashesOf(then), hashesOf(newSide))) return true;
    if (sameReader) return (await read(newSide, old.rule, old.language))?.fingerprint === reference.fingerprint;
    // The old reader cannot be run any more. What it kept and this one drops must still stand on the page.
    const [before, after] = [await read(then, WHOLE_PAGE), await read(now, WHOLE_PAGE)];
    const accepted = (await store.archive.content(reference.textHash))?.toString() ?? '';
    return !before || !after
      ? before === after
      : standAsTheyStood(linesOnlyIn(accepted, reading.text), before.text, after.text);
  };
  const readNow = async (side: Responses): Promise<string | undefined> =>
    (await read(side, source.spec.rule, source.spec.language))?.fingerprint;
  if ((await readNow(oldSide)) !== (served ? await readNow(now) : reading.fingerprint)) return null;
  if (!(await agreedBefore())) return null;
  return sameRule ? (sameReader ? 'documents' : 'reader') : 'rule';
}

/** Whether the partner has no part in the open candidate, nor in what has become of its text, which may hold more than the reference. */
export async function isOursSince(
  context: Context,
  source: Source,
  open: Candidate | null,
  retrieved: Retrieved & { reading: Readable },
  earlier: LastParts | undefined,
): Promise<boolean> {
  if (open === null) return true;
  if (!open.ruleOnly || open.version === retrieved.reading.fingerprint) return open.ruleOnly;
  const version = await context.store.archive.version(source.id, open.version);
  return version !== undefined && (await whatOfOursChanged(context, source, version, retrieved, earlier)) !== null;
}

function hashesOf({ page, documents }: Responses): string[] {
  return [page, ...documents.values()].map(({ body }) => fingerprint(body));
}

/** Two readers may space and mark a line differently, so only its letters and digits count. */
function linesOf(text: string): string[] {
  return text
    .replace(/[^\p{L}\p{N}\n]/gu, '')
    .split('\n')
    .filter(Boolean);
}

function linesOnlyIn(text: string, other: string): Set<string> {
  const others = new Set(linesOf(other));
  return new Set(linesOf(text).filter((line) => !others.has(line)));
}

/** Whether each of the lines that a page had is still there, between the same neighbours. */
function standAsTheyStood(lines: Set<string>, before: string, after: string): boolean {
  const settings = (page: string): string =>
    linesOf(page)
      .flatMap((line, index, all) => (lines.has(line) ? [all[index - 1], line, all[index + 1]] : []))
      .join('\n');
  return settings(before) === settings(after);
}

/**
 * When the partner's rule was edited, if this is the first reading since, and the accepted response reads the same under
 * that rule. What the rule now leaves out may have changed, as a counter will have.
 */
export async function partnerEditBehind(
  context: Context,
  { id, spec, revision, response }: Source,
  reference: Version,
  reading: Readable,
): Promise<Instant | undefined> {
  const { store } = context;
  if (spec.partner === undefined || response?.revision === revision) return undefined;
  const edit = (await store.sources.revisions(id)).find((each) => each.revision === revision);
  const accepted = edit?.partner ? await store.archive.responses(reference) : null;
  const again = accepted && (await readAgain(context, spec, accepted));
  return again?.fingerprint === reading.fingerprint ? edit?.at : undefined;
}
