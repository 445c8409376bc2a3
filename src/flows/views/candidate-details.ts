import type { Comparison, Edit } from '../../core/comparison.js';
import { distinct } from '../../core/lists.js';
import type { Divergence } from '../../core/notices.js';
import { describesFile } from '../../core/reading.js';
import { inForce } from '../../core/records.js';
import type { Version } from '../../core/stored.js';
import type { Context } from '../context.js';
import { divergencesOf } from '../state/divergences.js';
import { type CandidateView, type Recurrence, recurrenceOf } from './candidates.js';
import { type Caveats, caveatsOf, sincePreviousOf } from './other-changes.js';
import { compareTexts, comparisonOf, type Texts, textsOf } from './texts.js';

/** All that an editor is told about a candidate. */
export interface CandidateDetails extends Caveats {
  version: Version | undefined;
  texts: Texts | null;
  /** Whether its texts only describe files. The source may be watched in another way by now. */
  areFiles: boolean;
  /** With the reference, if there is one and both texts are kept. */
  comparison: Comparison | null;
  recurrence: Recurrence | null;
  /** With the version that it superseded. */
  sincePrevious: Comparison | null;
  /** Whose edit of the rule closed it. */
  closedBy: string | null;
  divergences: Divergence[];
  /** Where the edits were, if the last two changes were both accepted as having no impact. */
  noise: string[];
}

export async function detailsOf(context: Context, found: CandidateView): Promise<CandidateDetails> {
  const { store } = context;
  const { source, subject, candidate, decidable } = found;
  const texts = await textsOf(context, subject, candidate);
  const version = await store.archive.version(source.id, candidate.version);
  const reference = await store.archive.version(source.id, candidate.reference);
  const claims = await store.claims.restingOn([source.id]);
  const revisions = candidate.closedByRevision === null ? [] : await store.sources.revisions(source.id);
  const said = candidate.status === 'reverted' ? reference : version;
  // A divergence is worded as what the page says.
  const isCurrent = decidable || said?.fingerprint === subject.review.observed?.version;

  return {
    version,
    texts,
    areFiles:
      texts !== null &&
      describesFile(texts.observed, candidate.version) &&
      (candidate.reference === null || describesFile(texts.accepted, candidate.reference)),
    comparison: texts && reference ? await compareTexts(context, texts) : null,
    ...(await caveatsOf(context, found)),
    recurrence: decidable ? await recurrenceOf(context, found) : null,
    sincePrevious: await sincePreviousOf(context, found),
    closedBy: revisions.find(({ revision }) => revision === candidate.closedByRevision)?.actor.name ?? null,
    divergences: isCurrent ? divergencesOf(source.spec, said?.fields ?? {}, claims) : [],
    noise:
      reference && (decidable || (found.undoable && subject.review.era === found.decisions.at(-1)?.seq))
        ? await noiseOn(context, found)
        : [],
  };
}

function isAboutMoney({ topic, segments }: Edit): boolean {
  return topic === 'money' || segments.some(({ kind, text }) => kind !== 'same' && text.includes('%'));
}

async function noiseOn(context: Context, { source, subject }: CandidateView): Promise<string[]> {
  const { store } = context;
  const records = inForce(await store.records.ofSubject(source.id, subject.id));
  const lastTwo = records.flatMap(({ act }) => (act.kind === 'accept' ? [act] : [])).slice(-2);
  const idle = lastTwo.filter(
    ({ impact, reference, revision }) => impact === 'none' && reference !== null && revision === source.revision,
  );
  if (idle.length < 2) return [];
  const decided = await store.candidates.byIds(idle.map(({ candidate }) => candidate));
  if (decided.some(({ ruleOnly }) => ruleOnly)) return [];

  const places: string[] = [];
  for (const candidate of decided) {
    const edits = (await comparisonOf(context, subject, candidate))?.edits ?? [];
    // Advice to stop watching a price or a discount would be harmful, however little it mattered twice.
    if (edits.some(isAboutMoney)) return [];
    places.push(
      ...edits.map(
        ({ under, segments }) =>
          under ??
          segments.flatMap(({ kind, text }) => (kind === 'removed' && segments.length > 1 ? [] : text)).join(''),
      ),
    );
  }
  return distinct(places);
}
