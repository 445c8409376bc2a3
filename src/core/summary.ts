import type { Claim } from './claim.js';
import { laterLapses } from './deadlines.js';
import { isFailing } from './health.js';
import { groupBy } from './lists.js';
import { divergenceId, isOutage, type News, type Notice } from './notices.js';
import type { Backlog } from './outbox.js';
import type { Outcome } from './outcome.js';
import { isManual } from './source.js';
import { speakerOf } from './source-words.js';
import { type Lapse, standingOf } from './standing.js';
import type { Source } from './stored.js';
import type { Instant } from './time.js';

export type NamedNotice<Told extends News = News> = Notice<Told> & {
  name: string | null;
  /** The candidate, deadline or lapse needed nobody any more by the time of the summary. */
  settled: boolean;
  /** For a divergence: whose words the value is. A summary of the first release lacks it. */
  speaker?: string;
  /** For a divergence: the claim that publishes the value, if it has a name. */
  claim?: Pick<Claim, 'id' | 'name'>;
  /** For a warning: the deadline that comes after its own. */
  later?: Lapse | undefined;
};

/** What a daily summary says. It is fixed when the summary is made, since it speaks of a period. */
export interface Summary {
  at: Instant;
  since: Instant | null;
  /**
   * The sources loaded since the last summary: those that fail now, and the others by what was found in that time.
   * `stopped` are in no section: they were removed, or paused while they failed.
   */
  totals: Record<Outcome, number> & { first?: number; stopped?: number };
  /** For each kind of news, how many there were and the first of them. */
  news: Partial<Record<News['kind'], { count: number; first: NamedNotice[] }>>;
  /** The claims that need somebody, or end about now. A summary of the first release lacks them. */
  claims?: Record<'outdated' | 'unreadPages' | 'ending', ListedClaims> &
    Partial<Record<'failedChecks' | 'lapsed', ListedClaims>>;
  /** The runs whose budget ended before their work, and the most that one left over. */
  leftOver: { runs: number; most: number };
  still: { open: number; followUps: number; failing: number; lapsed: number };
  /** What waits because a channel, the mail server or a receiver refuses it. A summary of the first release lacks it. */
  held?: Backlog[];
  chain: { length: number; head: string };
}

export interface ListedClaims {
  count: number;
  first: { name: string; text: string }[];
}

export const MOST_LISTED = 100;

/** `sources` are those that the notices name, as they are now. */
export function digest(notices: NamedNotice[], sources: Map<string, Source>, now: Instant): Summary['news'] {
  const news: Summary['news'] = {};
  const holding = latestOfEach(notices.filter((notice) => stillHolds(notice, sources.get(notice.source ?? ''))));
  for (const notice of holding.sort((a, b) => Number(a.settled) - Number(b.settled))) {
    const section = (news[notice.news.kind] ??= { count: 0, first: [] });
    section.count += 1;
    if (section.first.length < MOST_LISTED) section.first.push(upToDate(notice, sources.get(notice.source ?? ''), now));
  }
  return news;
}

/** A source may fail by now, or in another way, and be lapsed for another cause. */
function upToDate(notice: NamedNotice, source: Source | undefined, now: Instant): NamedNotice {
  if (source && notice.news.kind === 'lapse' && !notice.settled) {
    const { standing, reason } = standingOf(source, now);
    if (standing === 'lapsed' && reason)
      return { ...notice, news: { kind: 'lapse', reason, manual: isManual(source.spec) } };
  }
  if (source && notice.news.kind === 'warning' && !notice.settled) return { ...notice, later: laterLapses(source)[0] };
  if (source && notice.news.kind === 'divergence') return { ...notice, speaker: speakerOf(source) };
  const { latest, failures = 0 } = source?.health ?? {};
  return notice.news.kind === 'failure' && latest
    ? { ...notice, news: { kind: 'failure', load: latest, inARow: failures } }
    : notice;
}

function stillHolds({ news }: Notice, source: Source | undefined): boolean {
  if (!source) return true;
  if (source.removedAt !== null) return false;
  if (news.kind === 'divergence') return source.divergences.includes(divergenceId(news.divergence));
  if (news.kind === 'failure') return isFailing(source);
  return news.kind !== 'recovery' || source.health.failures === 0;
}

/** A source is named once in each section, however often it changed or failed. An edit of its rule comes on top. */
function latestOfEach(notices: NamedNotice[]): NamedNotice[] {
  const topicOf = ({ id, source, news }: NamedNotice): string => {
    if (news.kind === 'divergence') return JSON.stringify([news.kind, source, divergenceId(news.divergence)]);
    if (news.kind === 'candidate') return JSON.stringify([news.kind, source, news.key, news.what === 'rule']);
    return ['failure', 'recovery', 'warning', 'lapse', 'over_cap'].includes(news.kind)
      ? JSON.stringify([news.kind, source])
      : String(id);
  };
  const lastLapse = new Map(notices.filter(({ news }) => news.kind === 'lapse').map(({ source, id }) => [source, id]));
  const lastChange = new Map(
    notices
      .filter(({ news }) => news.kind === 'candidate' && news.what === 'change')
      .map(({ source, id }) => [source, id]),
  );

  const isOvertaken = ({ id, source, news }: NamedNotice): boolean =>
    (news.kind === 'warning' && (lastLapse.get(source) ?? 0) > id) ||
    (news.kind === 'candidate' && news.what === 'rule' && (lastChange.get(source) ?? 0) > id);
  // A source with an outage is among the failures already.
  const told = notices.filter((notice) => !isOutage(notice.news) && !isOvertaken(notice));
  return [...groupBy(told, topicOf).values()].map((alike) =>
    alike.reduce((earlier, later) =>
      earlier.news.kind === 'recovery' && later.news.kind === 'recovery'
        ? {
            ...later,
            news: {
              ...later.news,
              failures: earlier.news.failures + later.news.failures,
              outages: (earlier.news.outages ?? 1) + 1,
            },
          }
        : later,
    ),
  );
}
