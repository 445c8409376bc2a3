import type { Calendar } from '../../core/calendar.js';
import { distinct } from '../../core/lists.js';
import type { Notice, UrgentNews } from '../../core/notices.js';
import type { Source } from '../../core/stored.js';
import { loadInWords } from '../../core/event-words.js';
import { reasonInWords, remedyInWords } from '../../present/standing.js';
import { clip, nameOf } from '../../core/words.js';
import { actions, button, commandButton, fitted, message, type Rendered, small } from '../blocks/layout.js';
import { bold, bullets, type Inline, joined, lines, mention, rich, sourceLink, time } from '../blocks/text.js';
import type { SlackContext } from '../context.js';
import { renderGoneCard } from './gone-card.js';
import { claimsLine, runbookLine } from './stakes.js';

const MOST_LISTED = 40;

type Told = Notice<UrgentNews> & { about: Source };

/** A warning, a lapse or a source that looks gone; or, past ten of one kind, all of them in a list. */
export async function renderNotices(slack: SlackContext, ids: number[]): Promise<Rendered | null> {
  const { store } = slack.context;
  const notices = await store.notices.urgentByIds(ids);
  const sources = new Map(
    (await store.sources.byIds(distinct(notices.map(({ source }) => source)))).map((source) => [source.id, source]),
  );
  const told = notices.flatMap((notice) =>
    [sources.get(notice.source ?? '') ?? []].flat().map((about) => ({ ...notice, about })),
  );
  const [first] = told;
  if (!first) return null;
  if (told.length > 1) return renderList(slack, first.news.kind, told);
  return first.news.kind === 'gone'
    ? renderGoneCard(slack, first.about.id, first.at, first.news.load)
    : renderDeadline(slack, first);
}

async function renderDeadline(
  { context: { store, calendar, clock } }: SlackContext,
  { news, about }: Told,
): Promise<Rendered> {
  const { id, spec, lapsesAt } = about;
  const claims = await store.claims.restingOn([id]);
  const lapsed = news.kind === 'lapse';
  // It may have waited in the outbox.
  const settled = news.kind === 'warning' ? lapsesAt > news.lapsesAt : lapsesAt > clock.now();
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

function renderList({ context: { calendar } }: SlackContext, kind: UrgentNews['kind'], told: Told[]): Rendered {
  const title = `${told.length} sources ${{ gone: 'look gone', warning: 'are about to lapse', lapse: 'have lapsed' }[kind]}`;
  const owners = distinct(told.map(({ about }) => about.spec.owner))
    .slice(0, 20)
    .map((owner) => [mention(owner)]);
  return fitted(Math.min(told.length, MOST_LISTED), (most) =>
    message(title, [
      rich(
        lines(joined([[bold(title)], ...owners], ' · ')),
        bullets(
          told
            .slice(0, most)
            .map(({ about, news }) => [bold(clip(nameOf(about.spec), 60)), ...sentenceOn(news, calendar)]),
        ),
      ),
      small(told.length > most && `And ${told.length - most} more.`),
      actions(commandButton('Show the queue', 'pending')),
    ]),
  );
}
