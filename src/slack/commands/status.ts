import { claimName } from '../../core/claim.js';
import { lapseAhead } from '../../core/deadlines.js';
import { divergenceInWords, loadInWords } from '../../core/event-words.js';
import { speakerOf } from '../../core/source-words.js';
import { isFailing, isUnreadable } from '../../core/health.js';
import { approvalsOf } from '../../core/review/approval.js';
import { isManual } from '../../core/source.js';
import { reviewDue } from '../../core/standing.js';
import { showedAnother, warningsOf } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { clip, counted, dayInWords, nameOf, someOf } from '../../core/words.js';
import type { Context } from '../../flows/context.js';
import { divergencesOf } from '../../flows/state/divergences.js';
import { type ClaimStatus, claimStatusesOn, mendingDue, wrongWith } from '../../flows/views/claims.js';
import { firstToLapse } from '../../flows/views/overview.js';
import { sourceStatus, type SourceStatus } from '../../flows/views/status.js';
import { standingInWords } from '../../present/standing.js';
import { actions, button, commandButton, fitted, message, type Rendered, small } from '../blocks/layout.js';
import { bold, bullets, type Inline, lines, mention, quote, rich, sourceLink, time } from '../blocks/text.js';
import type { SlackContext } from '../context.js';
import { overview } from '../home/overview.js';
import { outdatedLines, standingOfClaims, unreadPageLines } from '../messages/claim-lines.js';
import { outageButtons } from '../messages/outage.js';
import { deadlineLine, soonerClaimLine } from '../messages/source-lines.js';
import { warningBlocks } from '../messages/warnings.js';

const MOST_LISTED = 25;
const MOST_DIVERGENCES = 10;

export async function statusOfAll({ context }: SlackContext): Promise<Rendered> {
  const [totals, { rows, total }] = await Promise.all([overview(context), firstToLapse(context, MOST_LISTED)]);
  const lineOf = ({ source, ...standing }: (typeof rows)[number]): Inline[] => [
    bold(clip(nameOf(source.spec), 60)),
    ` · ${standingInWords(standing, isManual(source.spec))}`,
    source.spec.paused ? ' · paused' : isFailing(source) && ' · failing',
  ];
  return fitted(rows.length, (most) =>
    message('Status', [
      ...totals,
      rich(bullets(rows.slice(0, most).map(lineOf))),
      small(
        total > most &&
          `And ${(total - most).toLocaleString('en')} more. Those that have lapsed, or will first, are shown first.`,
        total > 0 &&
          'For one source, type /monitor status and a part of its name. A claim can stand otherwise than its source: see /monitor claims.',
      ),
    ]),
  );
}

export async function statusOfOne({ context }: SlackContext, id: string): Promise<Rendered> {
  const status = await sourceStatus(context, id);
  const { source, own, keys, pin } = status;
  const { spec, health } = source;
  const resting = await claimStatusesOn(context, [id]);
  const wrong = wrongWith(resting, [source]);
  const apart = resting.filter(({ standing, reason }) =>
    standing === 'confirmed' ? status.standing !== standing : reason !== status.reason,
  );
  const claims = resting
    .filter((claim) => !apart.includes(claim))
    .map(
      (claim) => clip(claimName(claim), 50) + (claim.until === null ? '' : ` (last day: ${dayInWords(claim.until)})`),
    );
  const diverging = divergencesOf(spec, source.response?.fields ?? {}, resting).slice(0, MOST_DIVERGENCES);
  const hasDoubts =
    status.standing === 'confirmed' &&
    apart.some((claim) => claim.standing !== 'confirmed' && claim.reason !== 'ended');
  const standing =
    standingInWords(status, isManual(spec)) + (hasDoubts ? ' (the source, but not all of its claims)' : '');
  const candidate = own.review.open?.id ?? keys[0]?.subject.review.open?.id;
  const unreadable = isUnreadable(health) && isFailing(source);

  return message(`${nameOf(spec)}: ${standing}`, [
    rich(
      lines(
        [sourceLink(spec)],
        [standing],
        ...factsOf(status, resting, context),
        ...outdatedLines(wrong, 3),
        ...unreadPageLines(resting, 1),
        ...diverging.map((found) => [bold('Field '), clip(divergenceInWords(found, speakerOf(source), resting), 250)]),
        ...standingOfClaims(apart, 5),
        claims.length > 0 && ['Claims: ', someOf(claims, 10)],
      ),
      health.latest?.excerpt != null && quote(health.latest.excerpt),
    ),
    unreadable && outageButtons(source, pin),
    ...warningBlocks(warningsOf(source), () => null),
    actions(
      candidate !== undefined && button('Review', 'review', candidate, { style: 'primary' }),
      (source.progress.followUp !== null || (wrong.length > 0 && candidate === undefined)) &&
        button('Data updated', 'data_updated', pin),
      !unreadable && button('Checked by hand', 'checked', pin),
      source.dueAt !== null && commandButton('Load now', `check #${id}`),
      commandButton('Edit', `edit #${id}`),
      spec.paused ? commandButton('Resume', `resume #${id}`) : commandButton('Pause', `pause #${id}`),
      commandButton('History', `history #${id}`),
    ),
  ]);
}

function factsOf(
  { source, validUntil, own, keys }: SourceStatus,
  claims: ClaimStatus[],
  { clock, calendar }: Context,
): (Inline[] | false)[] {
  const { spec, health, lastCheck, dueAt, progress } = source;
  const hasClaimCheck = claims.some(({ assessments }) => assessments[source.id]?.check);
  const updateDue = reviewDue(spec, progress.followUp) ?? mendingDue(wrongWith(claims, [source]));
  const decisionDue = reviewDue(spec, progress.clock);
  const now = clock.now();

  const dated = (label: string, instant: Instant | null): Inline[] | false =>
    instant !== null && [label, time(instant, calendar)];
  return [
    keys.length > 0 && [`${counted(keys.length, 'item')} to review`],
    deadlineLine('Decide', decisionDue, now, calendar),
    deadlineLine('Update our data', updateDue, now, calendar),
    soonerClaimLine([{ source, claims, now }], updateDue ?? decisionDue, calendar),
    dated(
      `If ${lapseAhead(source)?.at === validUntil ? 'nothing happens' : 'it is not read again'}, it lapses on `,
      validUntil,
    ),
    health.latest !== null && [
      'Last load ',
      time(health.latest.at, calendar),
      // An undo opens a change that needed no review when it was read.
      progress.open > 0 && (health.latest.outcome === 'unchanged' || (health.failures === 0 && showedAnother(own)))
        ? `.${showedAnother(own) ? ' It showed an accepted text, and not the one that awaits a decision.' : ''}`
        : `. ${clip(loadInWords(health.latest), 600)}`,
    ],
    spec.paused ? ['Paused: it is not loaded, but its clocks run.'] : dated('Next load ', dueAt),
    lastCheck
      ? dated('Last checked by a person ', lastCheck.at)
      : [hasClaimCheck ? 'Checked by a person only for single claims' : 'Never checked as a whole'],
    spec.owner !== undefined && [
      'Owner: ',
      mention(spec.owner),
      ...(source.deputy === null ? [] : [', away. Deputy: ', mention(source.deputy)]),
    ],
    approvalsOf(spec) === 2 && ['Each new change needs two people.'],
  ];
}
