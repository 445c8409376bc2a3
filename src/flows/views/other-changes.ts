// What a card says besides its own difference from the accepted text.
import { isDeepStrictEqual } from 'node:util';
import { type Comparison, type Edit, lineWithout } from '../../core/comparison.js';
import { type Candidate, candidateId } from '../../core/review/state.js';
import { replacedAtEdits } from '../../core/review/undecided.js';
import { basisChange, type BasisChange } from '../../core/source-words.js';
import type { Revision, Source, Version } from '../../core/stored.js';
import type { Context } from '../context.js';
import { compareWithinLimits } from '../within-limits.js';
import type { CandidateView } from './candidates.js';
import { comparisonOf } from './texts.js';

const MOST_VARIANTS = 2;

export interface OtherChange {
  comparison: Comparison;
  /** Its two texts were read in different ways, so that it may not be the partner's. */
  isMixed: boolean;
  /** Another was undecided at an edit before. */
  isRepeat?: boolean;
}

/** What the difference between a candidate's two texts does not tell. */
export interface OwnCaveats {
  alsoChanged: BasisChange | null;
  fromVariants: OtherChange[];
  /** It is open, and the rule leaves out other things than when it was seen. */
  isRuleNewer: boolean;
}

/** With what happened on the versions before it. */
export interface Caveats extends OwnCaveats {
  beforeEdits: OtherChange[];
}

export async function caveatsOf(context: Context, found: CandidateView): Promise<Caveats> {
  const beforeEdits = found.decidable ? await undecidedAtEdits(context, found) : [];
  return { ...(await ownCaveatsOf(context, found)), beforeEdits };
}

export async function ownCaveatsOf(context: Context, found: CandidateView): Promise<OwnCaveats> {
  const { store } = context;
  const { source, candidate, decidable } = found;
  const sides = await store.loads.sidesOf(source.id, candidate);
  const revisions = sides ? await store.sources.revisions(source.id) : [];
  const seenUnder = revisions.find(({ revision }) => revision === sides?.[1].revision);
  return {
    alsoChanged: sides && basisChange(sides, revisions),
    fromVariants: await againstVariants(context, found),
    isRuleNewer: decidable && !candidate.ruleOnly && seenUnder !== undefined && isRuleNewer(source, seenUnder),
  };
}

function isRuleNewer({ revision, spec }: Source, then: Revision): boolean {
  // Allowing a host hides nothing.
  return then.revision !== revision && !isDeepStrictEqual({ ...then.rule, hosts: [] }, { ...spec.rule, hosts: [] });
}

/** What of ours changed between the loads of a candidate's two texts, if anything. */
export async function basisChangeOf(
  { store }: Context,
  { id }: Source,
  candidate: Candidate,
): Promise<BasisChange | null> {
  const sides = await store.loads.sidesOf(id, candidate);
  return sides && basisChange(sides, await store.sources.revisions(id));
}

/** From the version that an open candidate has superseded. */
export async function sincePreviousOf(
  { store, workers }: Context,
  { source, subject, candidate, decidable }: CandidateView,
): Promise<Comparison | null> {
  if (!decidable || subject.key !== null || candidate.previous === null) return null;
  const [superseded] = await store.candidates.byIds([candidateId(subject.review, candidate.previous)]);
  // After an edit of ours, the difference between the two would pass for the partner's.
  if (superseded?.closedByRevision !== null) return null;
  const before = await store.archive.text(source.id, superseded.version);
  const after = await store.archive.text(source.id, candidate.version);
  return before === null || after === null ? null : compareWithinLimits(workers, before, after);
}

/** The first and the latest of the changes that awaited a decision when an edit of the source had the page read anew. */
export async function undecidedAtEdits(
  context: Context,
  { source, subject, candidate }: CandidateView,
): Promise<OtherChange[]> {
  const { store } = context;
  const all = source.revision > 1 && candidate.reference !== null ? await store.candidates.ofSubject(subject.id) : [];
  const replaced = replacedAtEdits(subject.review, all);
  if (replaced.length === 0) return [];
  const own = await comparisonOf(context, subject, candidate);
  const changes: OtherChange[] = [];
  for (const one of replaced) {
    const whole = await comparisonOf(context, subject, one);
    if (!whole) continue;
    const isMixed = (await basisChangeOf(context, source, one)) !== null;
    const comparison = isMixed ? withoutUnfollowed(whole, await store.archive.version(source.id, one.version)) : whole;
    if (!isTakenBack(comparison, own)) changes.push({ comparison, isMixed, isRepeat: changes.length > 0 });
  }
  return changes;
}

/** A document that we stopped following was not read, so it has lost nothing. */
function withoutUnfollowed(comparison: Comparison, version: Version | undefined): Comparison {
  const followed = new Set(version?.documents.map(({ words, address }) => words || address));
  return { ...comparison, edits: comparison.edits.filter(({ document }) => !document || followed.has(document)) };
}

/** Whether the `present` change has each line as it was accepted, so that no edit of ours hides what became of it. */
function isTakenBack({ edits }: Comparison, present: Comparison | null): boolean {
  const formerLineOf = (edit: Edit): string => lineWithout('added', edit);
  const gone = new Set(present?.edits.map(formerLineOf));
  const stands = (edit: Edit): boolean => ['changed', 'removed'].includes(edit.kind) && !gone.has(formerLineOf(edit));
  return edits.every((edit) => present?.coarse === false && stands(edit));
}

/** From the latest texts that are accepted beside the reference, since the page may have shown one of them last. */
async function againstVariants(context: Context, found: CandidateView): Promise<OtherChange[]> {
  const { store, workers } = context;
  const { source, candidate } = found;
  const variants = candidate.ruleOnly ? [] : await variantsBeside(context, found);
  const own = variants.length > 0 ? await store.archive.version(source.id, candidate.version) : undefined;
  const text = (await store.archive.content(own?.textHash ?? null))?.toString();
  if (text === undefined) return [];
  const changes: OtherChange[] = [];
  for (const fingerprint of variants) {
    const variant = await store.archive.version(source.id, fingerprint);
    const before = await store.archive.content(variant?.textHash ?? null);
    if (before !== null)
      changes.push({
        comparison: await compareWithinLimits(workers, before.toString(), text),
        isMixed: variant?.revision !== own?.revision,
      });
  }
  return changes;
}

/** Those that its reference had, whatever has been accepted since. The latest comes last. */
async function variantsBeside({ store }: Context, { candidate }: CandidateView): Promise<string[]> {
  const variants: string[] = [];
  let { era } = candidate;
  while (era > 0 && variants.length < MOST_VARIANTS) {
    const act = (await store.records.bySeq(era))?.act;
    if (act?.kind !== 'accept' || !act.variant || act.reference === null) break;
    variants.unshift(act.reference);
    era = (await store.candidates.byIds([act.candidate]))[0]?.era ?? 0;
  }
  return variants;
}
