import type { Calendar } from '../core/calendar.js';
import { backlogInWords, divergenceInWords, loadInWords } from '../core/event-words.js';
import { distinct } from '../core/lists.js';
import type { News } from '../core/notices.js';
import type { NamedNotice, Summary } from '../core/summary.js';
import { DAY } from '../core/time.js';
import { clip, counted, megabytes, someOf, when } from '../core/words.js';
import { reasonInWords, remedyInWords } from './standing.js';

interface SummaryLine {
  /** The source that it is about. */
  name: string | null;
  text: string;
}

export interface SummarySection {
  title: string;
  lines: SummaryLine[];
  /** How many there are, of which `lines` may be only the first. */
  count: number;
}

/** A summary as Slack, e-mail and the terminal all say it. Its lines may hold outside text. */
export interface SummaryText {
  totals: string;
  /** Said only when it covers much more or less than a day. */
  period: string | null;
  sections: SummarySection[];
  closing: string;
  chain: string;
}

const titles: [News['kind'], string][] = [
  ['candidate', 'New to review'],
  ['failure', 'Failing'],
  ['recovery', 'Recovered'],
  ['warning', 'Deadlines'],
  ['lapse', 'Lapsed'],
  ['divergence', 'Fields that diverge or cannot be read'],
  ['vanished', 'Gone from an index'],
  ['eviction', 'Archive'],
  ['over_cap', 'Archive over its cap'],
  ['stamp_failed', 'Time stamps'],
  ['clock_jump', 'Is the clock right?'],
];

const claimTitles = [
  ['outdated', 'Outdated claims'],
  ['failedChecks', 'Claims with a failed check'],
  ['lapsed', 'Claims that have lapsed'],
  ['unreadPages', 'Claims whose page cannot be read'],
  ['ending', 'Last days'],
] as const;

export function summaryInWords(summary: Summary, calendar: Calendar): SummaryText {
  const { at, since, totals, news, leftOver, still, chain } = summary;
  const sections = titles.flatMap(([kind, title]): SummarySection[] => {
    const section = news[kind];
    const lineOf = (notice: NamedNotice): SummaryLine => ({
      name: notice.name && oneLine(notice.name),
      text: oneLine(noticeInWords(notice, calendar)),
    });
    return section ? [{ title, count: section.count, lines: section.first.map(lineOf) }] : [];
  });
  for (const [kind, title] of claimTitles) {
    const { count = 0, first = [] } = summary.claims?.[kind] ?? {};
    const lines = first.map(({ name, text }) => ({ name: oneLine(name), text: oneLine(text) }));
    if (count > 0) sections.push({ title, count, lines });
  }
  if (leftOver.runs > 0) {
    const text = `${counted(leftOver.runs, 'run')} ended before all was done. Up to ${counted(leftOver.most, 'source')} had to wait for the next.`;
    sections.push({ title: 'Did not fit a run', count: 1, lines: [{ name: null, text }] });
  }
  const held = (summary.held ?? []).map((backlog) => ({
    name: null,
    text: oneLine(backlogInWords(backlog, calendar)),
  }));
  if (held.length > 0) sections.push({ title: 'Not delivered', count: held.length, lines: held });

  const { unchanged, changed, unreadable, error, first = 0, stopped = 0 } = totals;
  const loaded = counted(unchanged + changed + first + unreadable + error + stopped, 'source');
  const followUps = still.followUps > 0 ? `, our data to be updated for ${counted(still.followUps, 'source')}` : '';
  const lapsed = still.lapsed > 0 ? ` ${counted(still.lapsed, 'source is', 'sources are')} lapsed.` : '';
  const wrong = summary.claims?.outdated.count ?? 0;
  const outdated = wrong > 0 ? ` ${counted(wrong, 'claim is', 'claims are')} outdated.` : '';
  const isUnusual = since !== null && Math.abs(at - since - DAY) > DAY / 4;
  return {
    totals: `${loaded} loaded: ${unchanged} unchanged, ${changed} changed, ${first > 0 ? `${first} new, ` : ''}${unreadable} unreadable, ${counted(error, 'error')}${stopped > 0 ? `, ${stopped} removed, or no longer loaded after a failure` : ''}.`,
    period: isUnusual ? `This covers the time since the last summary, of ${when(since, calendar)}.` : null,
    sections,
    closing: `Still open: ${still.open} to review${followUps}, ${still.failing} failing.${lapsed}${outdated}`,
    chain: chainInWords(chain),
  };
}

export function chainInWords({ length, head }: Summary['chain']): string {
  return `Head of the chain of ${counted(length, 'record')}: ${head}`;
}

export function summaryAsText({ totals, period, sections, closing, chain }: SummaryText): string {
  const body = sections.map(({ title, count, lines }) => [
    `${title} (${count})`,
    ...lines.map(({ name, text }) => `- ${name === null ? '' : `${name}: `}${text}`),
    ...(count > lines.length ? [`- and ${count - lines.length} more`] : []),
  ]);
  return [period === null ? [totals] : [totals, period], ...body, [closing, chain]]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

/** So that outside text cannot pose as a line of ours. */
function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ');
}

function noticeInWords(notice: NamedNotice, calendar: Calendar): string {
  const { news, settled } = notice;
  if (!settled) return newsInWords(notice, calendar);
  // Our data may still have to be updated for it.
  if (news.kind === 'candidate') return `${newsInWords(notice, calendar)} (no longer to review)`;
  return news.kind === 'warning'
    ? `was to lapse on ${when(news.lapsesAt, calendar)} (settled since)`
    : `${newsInWords(notice, calendar)} (settled since)`;
}

function newsInWords({ news, speaker = 'the page', claim, later }: NamedNotice, calendar: Calendar): string {
  switch (news.kind) {
    case 'candidate':
      return {
        first: 'first version',
        change: 'changed',
        rule: 'only what we read of it changed',
        key: `new item ${clip(news.key ?? '', 150)}`,
      }[news.what];
    case 'failure':
      return `${news.inARow > 1 ? `Failed ${news.inARow} times in a row. ` : ''}${loadInWords(news.load)}`;
    case 'gone':
    case 'unreadable':
      return loadInWords(news.load);
    case 'recovery':
      if (news.part && !news.moved) return 'no followed document fails any more';
      if (news.outages === undefined)
        return `read ${news.moved ? 'at another address, ' : ''}after ${counted(news.failures, 'failure')}`;
      return `read after each of ${news.outages} outages, with ${news.failures} failures in all${news.moved ? ', the last time at another address' : ''}`;
    case 'warning':
      return distinct([{ at: news.lapsesAt, reason: news.reason }, later])
        .map(({ at, reason }) => `lapses on ${when(at, calendar)} unless ${remedyInWords(reason, news)}`)
        .join('; it also ');
    case 'lapse':
      return reasonInWords(news.reason, news.manual);
    case 'divergence':
      return divergenceInWords(news.divergence, speaker, claim && [claim]);
    case 'vanished':
      return someOf(
        news.keys.map((key) => clip(key, 100)),
        5,
        news.count,
      );
    case 'eviction':
      return `${counted(news.aged + news.overCap, 'copy', 'copies')} evicted (${megabytes(news.bytes)}): ${news.aged} by age, ${news.overCap} to stay under the cap.`;
    case 'over_cap':
      return `Protected copies alone take ${megabytes(news.bytes)}, more than the cap of ${megabytes(news.capBytes)}. None of them was removed.`;
    case 'stamp_failed':
      return `Nothing was stamped on ${when(news.at, calendar)}. ${news.problem} The next stamp covers the gap.`;
    case 'clock_jump':
      return `Smallprint last ran on ${when(news.from, calendar)}. In case the clock is wrong, no copy is removed for its age before ${when(news.ageingResumesAt, calendar)}.`;
  }
}
