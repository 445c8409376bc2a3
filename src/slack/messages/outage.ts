import type { Button, KnownBlock } from '@slack/types';
import type { Calendar } from '../../core/calendar.js';
import { loadInWords } from '../../core/event-words.js';
import { looksGone, OUTAGE_MEMORY_DAYS } from '../../core/health.js';
import { wordsShownBy } from '../../core/load.js';
import type { UrgentNews } from '../../core/notices.js';
import type { FailureReason } from '../../core/outcome.js';
import type { Offline } from '../../core/outbox.js';
import { isLoaded } from '../../core/schedule.js';
import type { Source } from '../../core/stored.js';
import { clip, nameOf } from '../../core/words.js';
import { fixesOf } from '../../flows/fixes.js';
import type { NoticeView } from '../../flows/views/notices.js';
import { actions, button, commandButton, message, type Rendered } from '../blocks/layout.js';
import { bold, type Inline, lines, quote, rich, sourceLink, time } from '../blocks/text.js';
import { noticeEndingLine, recordLine } from './outcome-lines.js';
import { type Lines, notLoadedLine, ownerMention, standingLines } from './source-lines.js';
import { fixButton } from './warnings.js';

export type Outage = Extract<UrgentNews, { kind: 'gone' | 'unreadable' }>;

const MOST_FIXES = 4;
/** The failures that a rule can bring about on a page that has not changed. */
const BY_RULE: (FailureReason | null)[] = ['anchor', 'no_match', 'too_short', 'guard'];

const OUTAGE_TITLES = {
  gone: { open: 'looks gone', ended: 'looked gone' },
  unreadable: { open: 'cannot be read', ended: 'could not be read' },
  part: { open: 'cannot be read in full', ended: 'could not be read in full' },
};

/** A page that looks gone or cannot be read, and what became of that. */
export function renderOutage(
  notice: NoticeView,
  { kind, load, recurring, since }: Outage,
  calendar: Calendar,
): Rendered {
  const { outlook, ending, check, pin } = notice;
  const { spec, health } = outlook.source;
  const matter = load.reason === 'part' ? 'part' : kind;
  const isPast = ending !== null || !isLoaded(spec);
  const title = OUTAGE_TITLES[matter][isPast ? 'ended' : 'open'];
  const { latest } = health;

  const isSame = latest?.excerpt === load.excerpt || (load.version !== null && latest?.version === load.version);
  const shownSince = isPast || isSame ? null : wordsShownBy(latest);

  const later = latest !== null && latest.message !== load.message ? latest : null;
  const present: Lines = [
    isPast ? notLoadedLine(spec) : later && [bold('The latest load: '), clip(loadInWords(later), 300)],
    kind === 'gone' && !health.lookedGone && !isPast && ['The source has been edited since.'],
    !isPast && editLine(notice, load),
    ...standingLines(outlook, calendar),
  ];
  return message(`${nameOf(spec)} ${title}`, [
    rich(
      lines(
        [sourceLink(spec), ` ${title}`, ...(ending ? [] : ownerMention(outlook.source))],
        [
          (isPast || later !== null) && 'At the time: ',
          kind === 'gone' && !looksGone(load) && 'It looked gone in an earlier load. A later load: ',
          clip(loadInWords(load), 600),
        ],
      ),
      load.excerpt !== null && quote(load.excerpt),
    ),
    shownSince !== null && rich(lines([bold('Since then, it showed:')]), quote(shownSince)),
    rich(
      lines(
        [
          'Seen ',
          time(load.at, calendar),
          ...(since === undefined ? [] : [', in an outage that began on ', time(since, calendar)]),
        ],
        recurring &&
          ending?.how !== 'undone' && [
            bold(
              `By then the source had had several outages${load.reason === 'wrong_page' ? ', counting wrong pages' : ''}.`,
            ),
            ` An outage within ${OUTAGE_MEMORY_DAYS} days of the last gets a new message only if it lasts.`,
          ],
        check && recordLine(check, calendar),
        ...(ending ? [noticeEndingLine(notice.moved ? 'moved' : matter, ending, calendar)] : present),
      ),
    ),
    !ending && spec.paused && actions(commandButton('Resume', `resume #${spec.id}`)),
    !isPast && outageButtons(outlook.source, pin),
  ]);
}

export function editLine({ followsEdit }: NoticeView, { reason }: Outage['load']): Inline[] | false {
  return followsEdit && BY_RULE.includes(reason) && ['This began after an edit of the source, which may be the cause.'];
}

/** Allow a host, or stop following a document. The action id and value stay on posted messages for good. */
export function fixButtons(source: Source): Button[] {
  return [...fixesOf(source)]
    .slice(0, MOST_FIXES)
    .map(([key, fix], index) => fixButton(fix, `fix_load:${index}`, `${source.id} ${key}`));
}

/** The ways to deal with a page that is not being read. */
export function outageButtons(source: Source, pin: string): KnownBlock | null {
  const { health } = source;
  return actions(
    ...fixButtons(source),
    health.lookedGone && button('Offer ended', 'offer_ended', pin),
    health.latest?.reason !== 'part' && button('New address', 'new_address', pin),
    button('Fix rule', 'fix_rule', pin),
    button('Checked by hand', 'checked', pin),
  );
}

export function renderOffline({ since, until }: Offline, calendar: Calendar): Rendered {
  const title = `Smallprint ${until === null ? 'cannot' : 'could not'} reach any site`;
  const period: Inline[] =
    until === null
      ? [' since ', time(since, calendar), '.']
      : [' from ', time(since, calendar), ' until ', time(until, calendar), '.'];
  const meaning =
    until === null
      ? 'The fault is in its own network or DNS, and no page is read meanwhile. Tell whoever runs it. It tries again every minute.'
      : 'The fault was in its own network or DNS. Pages are read again.';
  return message(title, [rich(lines([bold(title), ...period], [meaning]))]);
}
