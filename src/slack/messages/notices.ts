import type { Calendar } from '../../core/calendar.js';
import { laterLapses } from '../../core/deadlines.js';
import { loadInWords } from '../../core/event-words.js';
import { distinct, groupBy } from '../../core/lists.js';
import { isOutage, type UrgentNews } from '../../core/notices.js';
import { isLoaded } from '../../core/schedule.js';
import { isManual } from '../../core/source.js';
import { hasCause, isLoadedTooRarely } from '../../core/standing.js';
import type { Source } from '../../core/stored.js';
import { clip, counted, nameOf, someOf } from '../../core/words.js';
import type { NoticeView } from '../../flows/views/notices.js';
import { lapseInWords, LOADED_TOO_RARELY, reasonInWords } from '../../present/standing.js';
import { actions, button, commandButton, fitted, message, type Rendered, small } from '../blocks/layout.js';
import { bold, bullets, type Inline, joined, lines, rich, sourceLink, time } from '../blocks/text.js';
import { editLine, type Outage, renderOutage } from './outage.js';
import { noticeEndingLine } from './outcome-lines.js';
import {
  type Lines,
  listingLines,
  notLoadedLine,
  obstacleLine,
  onUnless,
  ownerMention,
  ownerMentions,
  runbookLine,
} from './source-lines.js';

const MOST_LISTED = 40;

const LIST_TITLES = {
  gone: { open: ['looks gone', 'look gone'], ended: 'looked gone', settled: 'That outage ended for' },
  unreadable: {
    open: ['cannot be read', 'cannot be read'],
    ended: 'could not be read',
    settled: 'That outage ended for',
  },
  warning: {
    open: ['is about to lapse', 'are about to lapse'],
    ended: 'were about to lapse',
    settled: 'That warning was called off, at the time, for',
  },
  lapse: { open: ['has lapsed', 'have lapsed'], ended: 'had lapsed', settled: 'That lapse of the source ended for' },
} as const;

const ENDINGS = {
  removed: 'A removal of the source ended that for',
  undone: 'The rejection was undone for',
  lapsed: 'These did lapse',
  replaced: 'A newer notice tells of',
} as const;

/** A warning, a lapse or an outage; or a list of several of one kind. */
export function renderNotices(notices: NoticeView[], calendar: Calendar): Rendered | null {
  const [first] = notices;
  if (!first) return null;
  if (notices.length > 1) return renderList(kindOfList(first, notices), notices, calendar);
  return isOutage(first.news) ? renderOutage(first, first.news, calendar) : renderDeadline(first, calendar);
}

function renderDeadline(notice: NoticeView, calendar: Calendar): Rendered {
  const { news, outlook, ending } = notice;
  const { source, standing } = outlook;
  const { id, spec } = source;
  const opening = [sourceLink(spec), ...sentenceOn(notice, calendar)];
  if (ending) {
    const title = `${nameOf(spec)} ${news.kind === 'lapse' ? 'had lapsed' : 'was about to lapse'}`;
    const sooner = news.kind === 'warning' && ending.at < news.lapsesAt;
    return message(title, [rich(lines(opening, noticeEndingLine(news.kind, ending, calendar, { sooner })))]);
  }
  return message(`${nameOf(spec)} ${LIST_TITLES[news.kind].open[0]}`, [
    rich(
      lines(
        [...opening, ...ownerMention(outlook.source)],
        ...(news.kind === 'warning' ? laterLapseLines(source, calendar) : []),
        obstacleLine(source),
        isLoadedTooRarely(spec) && [LOADED_TOO_RARELY],
        news.kind === 'lapse' && standing === 'lapsed' && [lapseInWords(source, outlook.now)],
        ...listingLines([outlook], { most: 10 }),
        runbookLine(spec.runbook),
      ),
    ),
    actions(button('Open', 'open_source', id, { style: 'primary' })),
  ]);
}

/** Averting the first lapse may not be enough. */
function laterLapseLines(source: Source, calendar: Calendar): Lines {
  return laterLapses(source).map((lapse) => ['It also lapses ', ...onUnless(lapse, source, calendar)]);
}

function sentenceOn({ news, ending, outlook }: NoticeView, calendar: Calendar): Inline[] {
  const { source, standing, reason } = outlook;
  if (isOutage(news))
    return isLoaded(source.spec)
      ? [': ', causesInWords(news, source)]
      : [` · At the time:  ${clip(loadInWords(news.load), 120)} `, ...notLoadedLine(source.spec)];
  if (news.kind === 'warning') {
    if (ending) return [' was to lapse on ', time(news.lapsesAt, calendar), '.'];
    return [
      ' lapses ',
      ...onUnless({ at: news.lapsesAt, reason: outlook.ahead?.reason ?? news.reason }, source, calendar),
    ];
  }
  if (ending) {
    const causes = distinct([news.graver, news.reason]).map((cause) => reasonInWords(cause, news.manual));
    return [` had lapsed. At the time: ${causes.join('; and ')}.`];
  }
  const first = reasonInWords(news.reason, news.manual);
  const now = reasonInWords((standing === 'lapsed' ? reason : null) ?? news.reason, isManual(source.spec));
  if (first === now) return [` has lapsed: ${now}.`];
  // Not "it no longer holds": an undo or an edit of the source may only have put another cause in front of it.
  return [
    hasCause(source, news.reason, outlook.now)
      ? ` has lapsed: ${now}; and ${first}.`
      : ` has lapsed: ${now}. A cause when this was posted: ${first}.`,
  ];
}

/** A page goes on looking gone through other failures, which alone would not explain that. */
function causesInWords({ kind, load }: Outage, { health }: Source): string {
  const latest = health.latest ?? load;
  const [first, last] = [clip(loadInWords(load), 120), clip(loadInWords(latest), 120)];
  return kind === 'gone' && latest.message !== load.message ? `${first} Since then: ${last}` : last;
}

/** A page that comes and goes returns to its list, perhaps with another failure. What looks gone cannot be read either. */
function kindOfList(first: NoticeView, notices: NoticeView[]): UrgentNews['kind'] {
  return notices.every(({ news }) => news.kind === first.news.kind) ? first.news.kind : 'unreadable';
}

function renderList(kind: UrgentNews['kind'], notices: NoticeView[], calendar: Calendar): Rendered {
  const open = notices.filter(({ ending }) => ending === null);
  const ended = notices.filter(({ ending }) => ending !== null);
  const {
    open: [one, many],
    ended: over,
  } = LIST_TITLES[kind];
  const present = open.filter(({ news, outlook }) => !isOutage(news) || isLoaded(outlook.source.spec)).length;
  const unloaded = present < open.length ? `, and ${counted(open.length - present, 'is', 'are')} no longer loaded` : '';
  const title =
    present > 0
      ? counted(present, `source ${one}`, `sources ${many}`) + unloaded
      : `${counted(notices.length, 'source')} ${over}`;
  const owners = ownerMentions(
    open.map(({ outlook }) => outlook.source),
    20,
  );
  const endings = { ...ENDINGS, settled: LIST_TITLES[kind].settled };
  const entryOf = (notice: NoticeView): Inline[] => {
    const { source, reason } = notice.outlook;
    const later = notice.news.kind === 'warning' ? laterLapseLines(source, calendar).slice(0, 1) : [];
    const cause = isOutage(notice.news) ? editLine(notice, notice.news.load) : obstacleLine(source);
    return [
      bold(clip(nameOf(source.spec), 60)),
      ...sentenceOn(notice, calendar),
      isOutage(notice.news) && reason === 'manual_check' && ' Checked by hand.',
      ...[...later, cause].flatMap((line) => (line ? [' ', ...line] : [])),
    ];
  };

  return fitted(Math.min(open.length, MOST_LISTED), (most) =>
    message(title, [
      rich(lines(joined([[bold(title)], ...owners], ' · ')), bullets(open.slice(0, most).map(entryOf))),
      small(open.length > most && `And ${open.length - most} more.`),
      rich(
        lines(
          ...listingLines(open.map(({ outlook }) => outlook)),
          ...[...groupBy(ended, ({ ending }) => endings[ending?.how ?? 'settled'])].map(([label, alike]) => [
            bold(`${label}: `),
            someOf(
              alike.map(({ outlook }) => clip(nameOf(outlook.source.spec), 40)),
              15,
            ),
          ]),
        ),
      ),
      open.length > 0 && actions(commandButton('Show the queue', 'pending')),
    ]),
  );
}
