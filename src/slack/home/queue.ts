import type { KnownBlock } from '@slack/types';
import { claimName } from '../../core/claim.js';
import { unlistedInWords } from '../../core/claim-words.js';
import { loadInWords } from '../../core/event-words.js';
import { natureOf } from '../../core/review/state.js';
import { isManual } from '../../core/source.js';
import { COVER_DAYS, isLoadedTooRarely, reviewDue } from '../../core/standing.js';
import { showedAnother, type Source, warningsOf } from '../../core/stored.js';
import { DAY, type Instant } from '../../core/time.js';
import { clip, dayInWords, nameOf, when } from '../../core/words.js';
import type { Context } from '../../flows/context.js';
import { type ClaimStatus, mendingDue } from '../../flows/views/claims.js';
import { type Facet, queueView, type Some, type Waiting } from '../../flows/views/queue.js';
import { someFindings } from '../../present/claim.js';
import { LOADED_TOO_RARELY } from '../../present/standing.js';
import { type Blocks, button, header, section, small } from '../blocks/layout.js';
import { sourceWarningButtons, warningBlocks } from '../messages/warnings.js';

/** What there is to do, as blocks that show at most so many rows of each list. */
export async function queueOf(
  context: Context,
  user: string,
  facet: Facet | null,
  most: number,
): Promise<(rows: number) => Blocks> {
  const { calendar } = context;
  const { now, reviews, updates, failing, unread, checks, warned, outdated, failedChecks, unreadPages, ending } =
    await queueView(context, user, facet, most);

  const deadline = (due: Instant | null): string =>
    due === null ? '' : `${due <= now ? 'Overdue, due' : 'Due'} ${when(due, calendar)}`;
  const waitingRow = (
    { spec, lapsesAt, progress, mine }: Waiting,
    what: string,
    since: Instant | null,
    candidate: string,
    label: string,
    whose = 'Yours',
  ): KnownBlock => {
    const due = reviewDue(spec, since);
    // Before a first version is accepted, a lapse is no news.
    const hasLapsed = progress.accepted && lapsesAt <= now && now < (due ?? 0);
    const facts = [
      what,
      deadline(due),
      spec.paused && 'Paused',
      hasLapsed && 'The source has lapsed already',
      mine && whose,
    ];
    return section(
      `${clip(nameOf(spec), 100)}\n${facts.filter(Boolean).join(' · ')}`,
      button(label, 'review', candidate),
    );
  };
  const reviewRow = (row: Waiting): KnownBlock => {
    const { clock, open, approval } = row.subject.review;
    return waitingRow(row, whatWaits(row), clock, open?.id ?? '', 'Review', approval ? 'That can be you' : 'Yours');
  };
  const updateRow = (row: Waiting): KnownBlock => {
    const {
      key,
      review: { followUp },
    } = row.subject;
    const what = `Our data must be updated${key === null ? '' : ` for the item ${clip(key, 80)}`}`;
    return waitingRow(row, what, followUp?.since ?? null, followUp?.candidate ?? '', 'Open');
  };
  const sourceRow = ({ id, spec }: Source, what: string): KnownBlock =>
    section(`${clip(nameOf(spec), 100)}\n${what}`, button('Open', 'open_source', id));
  const lapseOf = ({ lapsesAt }: Source): string =>
    lapsesAt > now ? `Lapses on ${when(lapsesAt, calendar)}` : 'Lapsed';
  const failingRow = (source: Source): KnownBlock => {
    const { latest, failingSince } = source.health;
    const since = failingSince === null ? '' : `\nFirst failed on ${when(failingSince, calendar)} · ${lapseOf(source)}`;
    return sourceRow(source, (latest ? clip(loadInWords(latest), 160) : '') + since);
  };
  const unreadRow = (source: Source): KnownBlock =>
    sourceRow(
      source,
      source.spec.paused
        ? 'Paused, and lapsed'
        : isLoadedTooRarely(source.spec)
          ? LOADED_TOO_RARELY
          : 'Lapsed until it is loaded',
    );
  const checkRow = (source: Source): KnownBlock => {
    const { spec, lapsesAt, lastCheck } = source;
    if (lastCheck?.result === 'differs') return sourceRow(source, 'Lapsed at least until a check of the source passes');
    if (isManual(spec) && lastCheck?.overtaken === 'gone')
      return sourceRow(source, `Its page looked gone after the last check · ${lapseOf(source)}`);
    if (lastCheck) return sourceRow(source, deadline(lastCheck.at + (spec.checkDays ?? COVER_DAYS) * DAY));
    return sourceRow(source, `Never checked as a whole${lapsesAt > now ? '' : ', and lapsed'}`);
  };
  const claimRow = (claim: ClaimStatus, ...what: string[]): KnownBlock =>
    section([clip(claimName(claim), 100), ...what].join('\n'), button('Open', 'edit_claim', claim.id));
  const outdatedRow = (claim: ClaimStatus): KnownBlock => {
    const outlook = [deadline(mendingDue([claim])), unlistedInWords(claim)].filter(Boolean).join(' · ');
    return claimRow(claim, ...someFindings(claim, 2, 250), ...(outlook === '' ? [] : [outlook]));
  };
  const warningRow = (source: Source): Blocks =>
    warningBlocks(warningsOf(source).slice(0, 1), sourceWarningButtons(source), clip(nameOf(source.spec), 100));

  return (rows) => {
    // The other lists share the room of the first, and each has a heading and a closing line.
    const others = [updates, outdated, failedChecks, failing, unread, unreadPages, ending, checks].filter(
      ({ total }) => total > 0,
    ).length;
    const fewer = Math.max(1, Math.min(Math.ceil(rows / 3), Math.floor((rows + 8) / others) - 2));
    const mayListUnread = [reviews, updates, failing, checks].some(({ total }) => total > 0);
    const blocks = [
      ...list('To review', reviews, rows, reviewRow),
      ...list('Our data to update', updates, fewer, updateRow),
      ...list('Outdated', outdated, fewer, outdatedRow),
      ...list('Claims with a failed check', failedChecks, fewer, (claim) =>
        claimRow(claim, `${unlistedInWords(claim)}. Open the claim to check it.`),
      ),
      ...list('Failing', failing, fewer, failingRow),
      ...list(mayListUnread ? 'Others unread for too long' : 'Unread for too long', unread, fewer, unreadRow),
      ...list('Claims whose page cannot be read', unreadPages, fewer, (claim) =>
        claimRow(claim, clip(claim.pageError ?? '', 200)),
      ),
      ...list('Ending soon', ending, fewer, (claim) =>
        claimRow(claim, `Last day: ${dayInWords(claim.until ?? '')}${claim.listed ? '' : ' · Not listed'}`),
      ),
      ...list('To check by hand', checks, fewer, checkRow),
      ...list('Not read in full', warned, Math.ceil(fewer / 3), warningRow),
    ];
    const none = `${facet ? 'Under this filter, no' : 'No'} change awaits a decision, and nothing is failing.`;
    return blocks.length > 0 ? blocks : [section(none)];
  };
}

function whatWaits({ subject }: Waiting): string {
  const { key, review } = subject;
  const labels = {
    key: `New item: ${clip(key ?? '', 80)}`,
    first: 'First version',
    rule: 'Only what we read of it changed',
    change: `Changed${showedAnother(subject) ? ', though its last load showed another text' : ''}`,
  };
  const approved = review.approval
    ? ` · Approved by ${clip(review.approval.actor.name, 50)}, needs a second person`
    : '';
  return review.open ? labels[natureOf(review.open, key)] + approved : '';
}

function list<Row>(
  title: string,
  { rows, total }: Some<Row>,
  most: number,
  rowOf: (row: Row) => KnownBlock | Blocks,
): Blocks {
  const shown = rows.slice(0, most);
  return total === 0
    ? []
    : [
        header(`${title} (${total.toLocaleString('en')})`),
        ...shown.flatMap(rowOf),
        small(total > shown.length && `And ${(total - shown.length).toLocaleString('en')} more.`),
      ];
}
