import { type Calendar, daysAfter } from '../../core/calendar.js';
import { claimName, type StoredClaim } from '../../core/claim.js';
import { faultsInWords, unlistedInWords } from '../../core/claim-words.js';
import { warningTime } from '../../core/deadlines.js';
import { distinct, indexById } from '../../core/lists.js';
import type { ClaimLapse } from '../../core/outbox.js';
import type { Lapse } from '../../core/standing.js';
import type { Source } from '../../core/stored.js';
import { type ListedClaims, MOST_LISTED, type Summary } from '../../core/summary.js';
import type { Instant } from '../../core/time.js';
import { dayInWords, someOf, when } from '../../core/words.js';
import type { Some } from '../../store/queries/queue.js';
import type { Context } from '../context.js';
import { candidateView, lineOf } from './candidates.js';
import {
  claimsByIds,
  type ClaimStatus,
  claimStatusesOn,
  mendingDue,
  type QueryContext,
  someStatuses,
  statusesOf,
  todayAt,
  wrongThrough,
} from './claims.js';

/** A change that the partner took back, with what that leaves for us to do. */
export interface TakenBackView {
  source: Source;
  pin: string;
  wrong: ClaimStatus[];
  updateNeeded: boolean;
  seenAt: Instant;
  /** It went with an edit of the source, so that the partner may have done nothing. */
  byEdit: boolean;
  /** What became of the change, if it was opened again. */
  back: 'open' | 'accepted' | null;
}

export async function takenBackView(
  context: Context,
  { candidate: id, byEdit }: { candidate: string; byEdit?: true },
): Promise<TakenBackView> {
  const { source, subject, pin, decidable, candidate } = await candidateView(context, id);
  const wrong = decidable ? [] : wrongThrough(await claimStatusesOn(context, [source.id]), [id]);
  const awaited =
    (await lineOf(context, id)).includes(subject.review.followUp?.candidate ?? '') && source.removedAt === null;
  const back = decidable ? 'open' : candidate.status === 'accepted' ? 'accepted' : null;
  return {
    source,
    pin,
    seenAt: candidate.seenAt,
    byEdit: byEdit ?? false,
    wrong,
    updateNeeded: awaited || wrong.length > 0,
    back,
  };
}

export interface ClaimLapseView {
  /** `holds`: the claim still lapses then, or has. `came`: it did lapse then, whatever has been since. */
  lapses: (ClaimLapse & { status: ClaimStatus | undefined; holds: boolean; came: boolean })[];
  /** On which they rest. */
  sources: Source[];
  now: Instant;
}

export async function claimLapseView(context: Context, lapses: ClaimLapse[]): Promise<ClaimLapseView> {
  const claims = await claimsByIds(
    context,
    lapses.map(({ claim }) => claim),
  );
  const byId = indexById(claims);
  const sources = await context.store.sources.byIds(distinct(claims.flatMap((claim) => claim.sources)));
  const views: ClaimLapseView['lapses'] = [];
  for (const lapse of lapses) {
    const status = byId.get(lapse.claim);
    // A claim remembers only its latest lapse, and none from before it was removed.
    const toldOf = status?.toldOf ?? context.clock.now();
    const came =
      status?.toldOf === lapse.at ||
      (toldOf > lapse.at && (await context.store.outbox.hasClaimLapse(lapse.claim, lapse.at)));
    views.push({ ...lapse, status, holds: status !== undefined && stillLapses(status, lapse.at), came });
  }
  return { lapses: views, sources, now: context.clock.now() };
}

/** No lapse lies ahead of a claim that has ended. */
function stillLapses({ ownLapses, reason }: ClaimStatus, due: Instant): boolean {
  const endedAt = reason === 'ended' ? ownLapses.find((lapse) => lapse.reason === 'ended')?.at : undefined;
  return due <= (endedAt ?? Infinity) && ownLapses.some(({ at }) => at === due);
}

/** What is outdated or unread now, and the claims whose last day lies between the last summary and the next working day. */
export async function claimsInSummary(context: QueryContext, since: Instant): Promise<NonNullable<Summary['claims']>> {
  const { store, clock, calendar } = context;
  const today = todayAt(clock.now(), calendar);
  const section = async (
    query: Promise<Some<StoredClaim>>,
    textOf: (claim: ClaimStatus) => string,
  ): Promise<ListedClaims> => {
    const { rows, total } = await someStatuses(context, query);
    return { count: total, first: rows.map((claim) => ({ name: claimName(claim), text: textOf(claim) })) };
  };
  const outdated = (claim: ClaimStatus): string => {
    const [lapse] = mendingDue([claim]) === null ? [] : claim.ownLapses;
    // Any of its sources may lapse before that.
    const prospect =
      claim.listed && lapse ? `Lapses on ${when(lapse.at, calendar)} at the latest` : unlistedInWords(claim);
    return [prospect, someOf(faultsInWords(claim), 3)].filter(Boolean).join('. ');
  };

  const ending = ({ reason, until, listed }: ClaimStatus): string =>
    reason === 'ended'
      ? `had its last day on ${dayInWords(until ?? '')}`
      : `has its last day on ${dayInWords(until ?? '')}${listed ? '' : ', and is not listed at present'}`;
  return {
    outdated: await section(store.claims.outdated(today, null, MOST_LISTED), outdated),
    failedChecks: await section(store.claims.withFailedCheck(today, null, MOST_LISTED), unlistedInWords),
    lapsed: await outlasted(context, since),
    unreadPages: await section(
      store.claims.withFailingPage(today, null, MOST_LISTED),
      ({ pageState }) => pageState?.failure ?? '',
    ),
    ending: await section(
      store.claims.ending(calendar.day(since), lastDayWarnedOf(today.day, calendar), null, MOST_LISTED),
      ending,
    ),
  };
}

/** The claims that a check of their own kept listed beyond their source, and that have lapsed since then. */
async function outlasted(context: QueryContext, since: Instant): Promise<ListedClaims> {
  const { store, clock, calendar } = context;
  const now = clock.now();
  const near = await store.claims.nearLapse(todayAt(since, calendar), todayAt(now, calendar));
  // The other reasons have sections of their own.
  const isNews = ({ reason, at }: Lapse): boolean =>
    since < at && at <= now && !['ended', 'check_failed', 'update_overdue'].includes(reason);
  const lapsed = (await statusesOf(context, near)).filter(({ ownLapses }) => ownLapses.some(isNews));
  const first = lapsed.slice(0, MOST_LISTED).map((claim) => ({ name: claimName(claim), text: unlistedInWords(claim) }));
  return { count: lapsed.length, first };
}

/** The latest last day whose warning comes on that day or before. */
function lastDayWarnedOf(day: string, calendar: Calendar): string {
  const isWarnedOf = (last: string): boolean => warningTime(calendar.startOf(last), calendar) < calendar.endOf(day);
  let last = day;
  while (isWarnedOf(daysAfter(last, 1))) last = daysAfter(last, 1);
  return last;
}
