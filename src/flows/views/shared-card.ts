import type { Comparison } from '../../core/comparison.js';
import { distinct, groupBy } from '../../core/lists.js';
import type { Divergence } from '../../core/notices.js';
import type { Message } from '../../core/outbox.js';
import { type ChainRecord, inForce, isDecision, isObjection } from '../../core/records.js';
import { Refusal } from '../../core/refusal.js';
import { causeOfGroup, isPartnerGroup, type OurCause } from '../../core/review/groups.js';
import { subjectOfPin } from '../../core/review/pin.js';
import { type Nature, natureOf } from '../../core/review/state.js';
import type { Subject } from '../../core/stored.js';
import { nameOf } from '../../core/words.js';
import type { Context } from '../context.js';
import { divergencesOf } from '../state/divergences.js';
import { type CandidateView, candidateViews, isActive } from './candidates.js';
import { type ClaimStatus, wrongThrough } from './claims.js';
import { type OwnCaveats, ownCaveatsOf, sincePreviousOf } from './other-changes.js';
import { type Outlook, outlooksOf } from './outlook.js';
import { type Superseded, supersededBy } from './superseded.js';
import { comparisonOf } from './texts.js';

const MOST_LISTED = 30;
const MOST_EXPLAINED = 3;

/** A candidate as a shared card lists it. */
export interface Member extends CandidateView {
  /** Of an open first version. */
  opening: { title: string | null; lines: string[]; characters: number } | null;
  /** Of a change, and of an open candidate that only the rule made. */
  comparison: Comparison | null;
  /** Likewise. */
  caveats: OwnCaveats | null;
}

/** Several candidates that are alike, and can be accepted together, each under its own pin. */
export interface SharedCardView {
  card: number;
  nature: Nature;
  all: [CandidateView, ...CandidateView[]];
  open: CandidateView[];
  /** Accepted, with our data still to be updated. */
  toUpdate: CandidateView[];
  /** The first of the open ones, or of all once none is open. */
  listed: Member[];
  /** Those, and for a change as many of the closed ones as there is room for. */
  compared: Member[];
  /** What “Accept all” applies to. */
  pins: string[];
  /** The edits that all of them share, with the places that they have on the first that is listed. */
  comparison: Comparison | null;
  /** Of the sources that are open or to be updated. */
  outlooks: Outlook[];
  wrong: ClaimStatus[];
  /** Of open ones that make a claim wrong, which may state a figure that only the version before had. */
  sincePrevious: { name: string; comparison: Comparison }[];
  superseded: Superseded;
  cause: OurCause | undefined;
  /** An edit of their partner's rule brought them all, though what it hides may have changed on some. */
  byPartner: boolean;
  divergences: Divergence[];
}

const natureOfView = ({ candidate, subject }: CandidateView): Nature => natureOf(candidate, subject.key);

export async function sharedCardView(
  context: Context,
  card: Message,
  all: SharedCardView['all'],
): Promise<SharedCardView> {
  const byPartner = isPartnerGroup(card.group);
  const cause = causeOfGroup(card.group);
  const nature = byPartner || cause ? 'rule' : natureOfView(all[0]);
  const open = all.filter(({ decidable }) => decidable);
  const outlookOf = await outlooksOf(
    context,
    all.map(({ source }) => source),
  );
  const wrongWithIt = ({ source, candidate }: CandidateView): ClaimStatus[] =>
    wrongThrough(outlookOf(source).claims, [candidate.id]);
  const toUpdate = all.filter((view) => awaitsUpdate(view, outlookOf(view.source)));
  const foremost = open.length > 0 ? open : all;
  // A change is told of all its pages, so a closed one may have it in another place too.
  const inOrder = nature === 'change' ? distinct([...foremost, ...toUpdate, ...all]) : foremost;
  const compared: Member[] = [];
  for (const view of inOrder.slice(0, MOST_LISTED)) compared.push(await memberOf(context, view, nature, byPartner));
  const listed = compared.slice(0, foremost.length);

  const sources = [...new Map([...open, ...toUpdate].map(({ source }) => [source.id, source])).values()];
  const outlooks = sources.map(outlookOf);
  return {
    card: card.id,
    nature,
    all,
    open,
    toUpdate,
    listed,
    compared,
    pins: open.filter((view) => byPartner || natureOfView(view) === nature).map(({ pin }) => pin),
    comparison: nature === 'change' ? (listed[0]?.comparison ?? null) : null,
    outlooks,
    wrong: [...open, ...toUpdate].flatMap(wrongWithIt),
    sincePrevious: await changesSincePrevious(
      context,
      open.filter((view) => wrongWithIt(view).length > 0),
    ),
    superseded: await supersededBy(context, open),
    cause,
    byPartner,
    divergences: outlooks.flatMap(({ source, claims }) =>
      divergencesOf(source.spec, source.response?.fields ?? {}, claims),
    ),
  };
}

async function changesSincePrevious(
  context: Context,
  views: CandidateView[],
): Promise<SharedCardView['sincePrevious']> {
  const found: SharedCardView['sincePrevious'] = [];
  for (const view of views.filter(({ candidate }) => candidate.previous !== null).slice(0, MOST_EXPLAINED)) {
    const comparison = await sincePreviousOf(context, view);
    if (comparison) found.push({ name: nameOf(view.source.spec), comparison });
  }
  return found;
}

/** A check ends the source's update, but a claim may be wrong all the same. */
export function awaitsUpdate(view: CandidateView, { claims }: Outlook): boolean {
  return !view.decidable && (isActive(view) || wrongThrough(claims, [view.candidate.id]).length > 0);
}

async function memberOf(context: Context, view: CandidateView, shared: Nature, byPartner: boolean): Promise<Member> {
  const bare = { ...view, opening: null, comparison: null, caveats: null };
  const nature = view.decidable && (byPartner ? 'rule' : natureOfView(view));
  if (nature === 'rule' || shared === 'change') {
    const comparison = await comparisonOf(context, view.subject, view.candidate);
    return { ...bare, comparison, caveats: await ownCaveatsOf(context, view) };
  }
  if (nature !== 'first') return bare;
  const { archive } = context.store;
  const version = await archive.version(view.source.id, view.candidate.version);
  const text = (await archive.content(version?.textHash ?? null))?.toString() ?? '';
  return { ...bare, opening: { title: version?.title ?? null, lines: text.split('\n', 3), characters: text.length } };
}

/** What an “Accept all” button stands for. */
export interface PinSet {
  pins: string[];
  /** `objections`: the disputes and escalations of its open candidate, and an approval that asks for an update. */
  members: { subject: Subject; name: string; objections: ChainRecord[] }[];
}

export async function pinsOf({ store }: Context, id: string): Promise<string[]> {
  const pins = await store.candidates.pinsOf(id);
  if (!pins) throw new Refusal('unknown', 'This copy of the message is out of date. Use “One by one”.');
  return pins;
}

export async function pinSetOf(context: Context, id: string): Promise<PinSet> {
  const { store } = context;
  const pins = await pinsOf(context, id);
  const subjects = await store.subjects.byIds(pins.map(subjectOfPin));
  const sources = await store.sources.byIds(distinct(subjects.map(({ source }) => source)));
  const names = new Map(sources.map(({ id, spec }) => [id, nameOf(spec)]));
  const records = inForce(await store.records.onCandidates(distinct(subjects.map(({ review }) => review.open?.id))));
  const byCandidate = groupBy(records.filter(isDecision), ({ act }) => act.candidate);
  const objectionsTo = ({ open, approval }: Subject['review']): ChainRecord[] =>
    (byCandidate.get(open?.id ?? '') ?? []).filter(
      (record) => isObjection(record) || (record.seq === approval?.seq && approval.impact === 'update'),
    );
  return {
    pins,
    members: subjects.map((subject) => ({
      subject,
      name: subject.key ?? names.get(subject.source) ?? '',
      objections: objectionsTo(subject.review),
    })),
  };
}

export async function supersededIn(context: Context, { members }: PinSet): Promise<Superseded> {
  const ids = distinct(members.map(({ subject }) => subject.review.open)).flatMap(({ id, previous }) =>
    previous ? id : [],
  );
  return supersededBy(context, await candidateViews(context, await context.store.candidates.byIds(ids)));
}
