import type { News, Notice } from './notices.js';
import type { Outcome } from './outcome.js';
import type { Instant } from './time.js';

export type NamedNotice<Told extends News = News> = Notice<Told> & { name: string | null };

/** What a daily summary says. It is fixed when the summary is made, since it speaks of a period. */
export interface Summary {
  at: Instant;
  since: Instant | null;
  /** The sources loaded since the last summary, by latest outcome. */
  totals: Record<Outcome, number>;
  /** For each kind of news, how many there were and the first of them. */
  news: Partial<Record<News['kind'], { count: number; first: NamedNotice[] }>>;
  /** The runs whose budget ended before their work, and the most that one left over. */
  leftOver: { runs: number; most: number };
  still: { open: number; followUps: number; failing: number };
  chain: { length: number; head: string };
}

const MOST_LISTED = 100;

export function digest(notices: NamedNotice[]): Summary['news'] {
  const news: Summary['news'] = {};
  for (const notice of latestOfEach(notices)) {
    const section = (news[notice.news.kind] ??= { count: 0, first: [] });
    section.count += 1;
    if (section.first.length < MOST_LISTED) section.first.push(notice);
  }
  return news;
}

/** A source is named once in each section, however often it changed or failed. */
function latestOfEach(notices: NamedNotice[]): NamedNotice[] {
  const topicOf = ({ id, source, news }: NamedNotice): string => {
    if (news.kind === 'candidate') return JSON.stringify([news.kind, source, news.key]);
    return ['failure', 'recovery', 'over_cap'].includes(news.kind) ? JSON.stringify([news.kind, source]) : String(id);
  };
  // A source that looks gone is among the failures already.
  const told = notices.filter(({ news }) => news.kind !== 'gone');
  return [...new Map(told.map((notice) => [topicOf(notice), notice])).values()];
}
