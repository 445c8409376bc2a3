import type { Calendar } from '../../core/calendar.js';
import { loadInWords } from '../../core/event-words.js';
import { distinct } from '../../core/lists.js';
import type { UrgentNews } from '../../core/notices.js';
import { clip, nameOf } from '../../core/words.js';
import type { NoticeView } from '../../flows/views/notices.js';
import { reasonInWords, remedyInWords } from '../../present/standing.js';
import { actions, button, commandButton, fitted, message, type Rendered, small } from '../blocks/layout.js';
import { bold, bullets, type Inline, joined, lines, mention, rich, sourceLink, time } from '../blocks/text.js';
import { renderGoneCard } from './gone-card.js';
import { claimsLine, runbookLine } from './source-lines.js';

const MOST_LISTED = 40;

/** A warning, a lapse or a source that looks gone; or, past ten of one kind, all of them in a list. */
export function renderNotices(told: NoticeView[], calendar: Calendar): Rendered | null {
  const [first] = told;
  if (!first) return null;
  if (told.length > 1) return renderList(first.news.kind, told, calendar);
  return first.news.kind === 'gone'
    ? renderGoneCard(first, first.news.load, calendar)
    : renderDeadline(first, calendar);
}

function renderDeadline({ news, source, claims, now }: NoticeView, calendar: Calendar): Rendered {
  const { id, spec, lapsesAt } = source;
  const lapsed = news.kind === 'lapse';
  // It may have waited in the outbox.
  const settled = news.kind === 'warning' ? lapsesAt > news.lapsesAt : lapsesAt > now;
  return message(`${nameOf(spec)} ${lapsed ? 'has lapsed' : 'is about to lapse'}`, [
    rich(
      lines(
        [
          sourceLink(spec),
          ...sentenceOn(news, calendar),
          ...(spec.owner === undefined ? [] : [' ', mention(spec.owner)]),
        ],
        lapsed && !settled && [`It stays lapsed until ${remedyInWords(news.reason, news.manual)}.`],
        claimsLine(claims, { most: 10, ...(lapsed && !settled && { label: 'No longer listed' }) }),
        runbookLine(spec.runbook),
      ),
    ),
    settled
      ? small('This has been dealt with since.')
      : actions(button('Open', 'open_source', id, { style: 'primary' })),
  ]);
}

function sentenceOn(news: UrgentNews, calendar: Calendar): Inline[] {
  if (news.kind === 'gone') return [`: ${clip(loadInWords(news.load), 120)}`];
  if (news.kind === 'lapse') return [` has lapsed: ${reasonInWords(news.reason, news.manual)}.`];
  return [' lapses on ', time(news.lapsesAt, calendar), `, unless ${remedyInWords(news.reason, news.manual)}.`];
}

function renderList(kind: UrgentNews['kind'], told: NoticeView[], calendar: Calendar): Rendered {
  const title = `${told.length} sources ${{ gone: 'look gone', warning: 'are about to lapse', lapse: 'have lapsed' }[kind]}`;
  const owners = distinct(told.map(({ source }) => source.spec.owner))
    .slice(0, 20)
    .map((owner) => [mention(owner)]);
  return fitted(Math.min(told.length, MOST_LISTED), (most) =>
    message(title, [
      rich(
        lines(joined([[bold(title)], ...owners], ' · ')),
        bullets(
          told
            .slice(0, most)
            .map(({ source, news }) => [bold(clip(nameOf(source.spec), 60)), ...sentenceOn(news, calendar)]),
        ),
      ),
      small(told.length > most && `And ${told.length - most} more.`),
      actions(commandButton('Show the queue', 'pending')),
    ]),
  );
}
