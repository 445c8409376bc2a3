import type { RichTextBlockElement } from '@slack/types';
import type { Calendar } from '../../core/calendar.js';
import type { Comparison, Segment } from '../../core/comparison.js';
import { divergenceInWords } from '../../core/event-words.js';
import { distinct, groupBy } from '../../core/lists.js';
import { inForce, isObjection } from '../../core/records.js';
import { approvalsOf } from '../../core/review/approval.js';
import { pinSetId } from '../../core/review/pin.js';
import type { Nature } from '../../core/review/state.js';
import { OUR_CAUSE_IN_WORDS } from '../../core/source-words.js';
import { type Source, warningsOf } from '../../core/stored.js';
import { earliest, HOUR, type Instant, MINUTE } from '../../core/time.js';
import { hasWarning } from '../../core/warning.js';
import { clip, counted, nameOf, someOf } from '../../core/words.js';
import {
  approvalOn,
  type CandidateView,
  hasMovedOn,
  mayShowAnother,
  owedFromBefore,
} from '../../flows/views/candidates.js';
import { mendingDue, wrongThrough } from '../../flows/views/claims.js';
import type { Member, SharedCardView } from '../../flows/views/shared-card.js';
import { actions, button, fitted, message, type Rendered, small } from '../blocks/layout.js';
import { type Absent, bold, bullets, type Inline, joined, lines, rich, sourceLink, time } from '../blocks/text.js';
import { unshownChangeLines } from './caveats.js';
import { outdatedLines, unreadPageLines } from './claim-lines.js';
import { editsOf, figuresOf, gistOf, sincePreviousLine } from './edits.js';
import { decisionLine, endingOf, hasVoidApproval, VOID_APPROVAL } from './outcome-lines.js';
import { placeLines } from './shared-places.js';
import {
  deadlineLine,
  listingLines,
  obstacleLine,
  ownerMentions,
  runbookLine,
  soonerClaimLine,
  soonerLapseLine,
} from './source-lines.js';
import { supersededLines } from './superseded-lines.js';

export function renderSharedCard(shared: SharedCardView, calendar: Calendar): Rendered {
  const { nature, all: views, open, toUpdate, pins, comparison } = shared;
  const entries = shared.listed.map((member) => entryOf(member, nature));
  const title = titleOf(shared);
  const dropped = views.filter(({ source, updateDue }) => source.removedAt !== null && updateDue !== null);
  const owners = ownerMentions(
    open.map(({ source }) => source),
    10,
  );
  const warned = open.filter(({ source }) =>
    nature === 'first' ? warningsOf(source).length > 0 : hasWarning(source.response, 'requests_failed'),
  ).length;
  const updateDues = toUpdate.map(
    ({ updateDue, candidate }) => updateDue ?? mendingDue(wrongThrough(shared.wrong, [candidate.id])),
  );
  const deadline = (task: string, dues: (Instant | null)[]): Inline[] | Absent =>
    shared.outlooks[0] &&
    deadlineLine(
      distinct(dues).length > 1 ? `${task} for the first of them` : task,
      earliest(dues),
      shared.outlooks[0].now,
      calendar,
    );

  return fitted(entries.length, (most) => {
    const edits = comparison && editsOf(comparison, Math.min(3, most));
    const unlisted = (open.length || views.length) - most;
    const list: RichTextBlockElement | null =
      nature === 'change' ? lines(joined(entries.slice(0, most), ', ')) : bullets(entries.slice(0, most));
    return message(`${title}${comparison ? `: ${gistOf(comparison)}` : ''}`, [
      rich(
        lines(joined([[bold(title)], ...owners], ' · '), comparison && figuresOf(comparison)),
        ...(edits?.quotes ?? []),
      ),
      rich(lines(...(nature === 'change' ? placeLines(shared) : []))),
      rich(
        lines(
          ...outdatedLines(shared.wrong, Math.min(3, most)),
          ...(nature === 'change'
            ? unreadPageLines(
                shared.outlooks.flatMap(({ claims }) => claims),
                1,
              )
            : []),
        ),
      ),
      small(edits?.size),
      rich(open.length > 0 && open.length < views.length && lines([bold('Still open:')]), list),
      small(
        unlisted > 0 && `And ${unlisted} more, under “One by one”.`,
        warned > 0 && `Smallprint cannot see all of ${warned} of them: the warnings are under “One by one”.`,
        nature !== 'key' && nature !== 'rule' && 'The texts are in the thread.',
      ),
      rich(
        lines(
          sourcesLine(
            'Some or all of it may be our own doing, since the address or our way of reading changed',
            shared.listed.filter(({ caveats }) => nature === 'change' && caveats?.alsoChanged),
          ),
          ...memberCaveatLines(shared.listed, Math.min(3, most)),
          ...shared.sincePrevious
            .slice(0, most)
            .map(({ name, comparison }) => [`${clip(name, 50)} · `, ...sincePreviousLine(comparison, nature)]),
          ...supersededLines(shared.superseded, Math.min(3, most), calendar),
          ...consequences(shared),
          seenLine(views, calendar),
          ...outcomesOf(views, calendar),
          ...approvalLines(open),
          toUpdate.length > 0 && [
            bold(`Our data is still to be updated for ${toUpdate.length}.`),
            nature !== 'key' && toUpdate.length < views.length && ` That is ${namesOf(toUpdate)}.`,
            ' “Data updated” is under “One by one”.',
          ],
          sourcesLine('No longer watched, so that no update is awaited', dropped),
          views.some((view) => askedForUpdate(view) && !toUpdate.includes(view) && !dropped.includes(view)) && [
            `${toUpdate.length + dropped.length > 0 ? 'The other updates are' : 'The updates are'} no longer awaited here: a check ended them, or a later change took them over.`,
          ],
          deadline(
            'Decide',
            open.map(({ reviewDue }) => reviewDue),
          ),
          deadline('Update our data', updateDues),
          soonerClaimLine(
            shared.outlooks.filter(({ source }) => toUpdate.some((view) => view.source.id === source.id)),
            earliest(updateDues),
            calendar,
          ),
          ...soonerLapseLines(shared, calendar),
        ),
      ),
      actions(
        pins.length > 0 &&
          button(pins.length > 1 ? `Accept all ${pins.length}` : 'Accept', 'accept_together', pinSetId(pins), {
            style: 'primary',
          }),
        button('One by one', 'one_by_one', String(shared.card)),
      ),
    ]);
  });
}

function memberCaveatLines(members: Member[], most: number): Inline[][] {
  const each = members.flatMap(({ source, comparison, caveats }) => {
    const own = caveats ? unshownChangeLines(comparison, caveats) : [];
    return own.length > 0 ? [own.map((line) => [`${clip(nameOf(source.spec), 50)} · `, ...line])] : [];
  });
  const rest = each.length - most;
  return [...each.slice(0, most).flat(), ...(rest > 0 ? [[`For ${rest} more, “One by one” has such a remark.`]] : [])];
}

function seenLine(views: CandidateView[], calendar: Calendar): Inline[] {
  const times = views.map(({ candidate }) => candidate.seenAt).sort((a, b) => a - b);
  const [first = 0, last = first] = [times[0], times.at(-1)];
  return [last - first > HOUR ? 'Seen on the first of them ' : 'Seen ', time(first, calendar)];
}

function soonerLapseLines({ all, outlooks }: SharedCardView, calendar: Calendar): Inline[][] {
  const dues = groupBy(all, ({ source }) => source.id);
  const first = earliest(all.map(({ reviewDue, updateDue }) => reviewDue ?? updateDue)) ?? Infinity;
  const sooner = outlooks
    .toSorted((a, b) => a.source.lapsesAt - b.source.lapsesAt)
    .flatMap((outlook) => {
      const due = earliest(
        (dues.get(outlook.source.id) ?? []).flatMap(({ reviewDue, updateDue, candidate }) => [
          reviewDue,
          updateDue,
          mendingDue(wrongThrough(outlook.claims, [candidate.id])),
        ]),
      );
      // The card shows only the first deadline.
      const than = (outlook.ahead?.at ?? 0) > first - MINUTE ? 'before its own deadline' : 'sooner';
      const line = soonerLapseLine(outlook, due, calendar, than);
      return line ? [[`${clip(nameOf(outlook.source.spec), 50)} · `, ...line]] : [];
    });
  return sooner.length > 2 ? [...sooner.slice(0, 1), [`So do ${sooner.length - 1} more.`]] : sooner;
}

function approvalLines(open: CandidateView[]): (Inline[] | Absent)[] {
  const needingTwo = open.filter(({ candidate }) => approvalsOf(candidate) === 2);
  const approved = needingTwo.filter(({ subject }) => subject.review.approval).length;
  return [
    needingTwo.length > approved && [bold(`Two people must accept ${needingTwo.length - approved} of them.`)],
    approved > 0 && [bold(`A second person must accept ${approved} of them too.`)],
  ];
}

function titleOf({ nature, all: views, cause = 'rule', byPartner }: SharedCardView): string {
  const { length } = views;
  const { partner = 'a partner' } = views[0].source.spec;
  if (byPartner) return `${length} sources that the edit of ${clip(partner, 100)}’s rule changes`;
  return {
    first: `${length} first versions`,
    rule: `${length} sources: ${OUR_CAUSE_IN_WORDS[cause]}`,
    change: `The same change on ${length} pages`,
    key: `${clip(nameOf(views[0].source.spec), 150)} has ${length} new items`,
  }[nature];
}

function askedForUpdate({ decisions }: CandidateView): boolean {
  return inForce(decisions).some(({ act }) => act.kind === 'accept' && act.impact === 'update');
}

function entryOf({ source, subject, candidate, opening, comparison }: Member, nature: Nature): Inline[] {
  if (subject.key !== null) return [subject.context && `${clip(subject.context, 110)}\n`, bold(clip(subject.key, 110))];
  const name = sourceLink(source.spec, 50);
  if (comparison && nature !== 'change') {
    const [weightiest, ...more] = comparison.edits.flatMap(({ segments }) =>
      segments.filter(({ kind }) => kind !== 'same'),
    );
    const size = ` · ${counted(comparison.wordsAdded, 'word')} in, ${comparison.wordsRemoved} out`;
    return [
      name,
      size,
      !candidate.ruleOnly && ' · what is no longer watched may have changed',
      weightiest &&
        `\n${fateOf(weightiest, comparison)}: “${clip(weightiest.text.trim(), 90)}”${more.length > 0 ? ', and more' : ''}`,
    ];
  }
  if (!opening) return [name];
  const words = distinct([opening.title, ...opening.lines])
    .filter((line) => line !== source.spec.name)
    .join(' · ');
  return [name, ` · ${counted(opening.characters, 'character')}\n${clip(words, 90)}`];
}

/** Where words both come and go, those of a line that was cut may be among both. */
function fateOf({ kind }: Segment, { wordsAdded, wordsRemoved }: Comparison): string {
  if (wordsAdded > 0 && wordsRemoved > 0) return kind === 'added' ? 'Now read' : 'Read until now';
  return kind === 'added' ? 'Enters the watch' : 'Leaves the watch';
}

function consequences(shared: SharedCardView): (Inline[] | Absent)[] {
  const { all, open, toUpdate, outlooks, divergences: diverging } = shared;
  // A page that needs nothing more here is not followed, whatever becomes of it.
  const among =
    distinct(all.map(({ source }) => source.id)).length > outlooks.length ? ', of those with work left here' : '';
  const lapsed = outlooks.filter(({ standing }) => standing === 'lapsed');
  const runbooks = [...new Set([...open, ...toUpdate].map(({ source }) => source.spec.runbook))];
  return [
    diverging[0] && [
      bold('Field '),
      clip(
        divergenceInWords(
          diverging[0],
          'the text last read',
          outlooks.flatMap(({ claims }) => claims),
        ),
        200,
      ),
      diverging.length > 1 && ` (and ${diverging.length - 1} more)`,
    ],
    sourcesLine(
      `Not being read, or not in full${among}`,
      outlooks.filter(({ source }) => obstacleLine(source)),
    ),
    // Before a first version is accepted, a lapse is no news.
    lapsed.some(({ reason }) => reason !== 'never_accepted') && sourcesLine(`Lapsed${among}`, lapsed),
    sourcesLine('Alternating, so it may show another version just now', open.filter(mayShowAnother)),
    sourcesLine(
      'Our data is still to be updated for another card',
      open.filter((view) => owedFromBefore(view) !== null),
    ),
    sourcesLine(
      'Another text has been read since, so take the figures from the source itself',
      toUpdate.filter((view) => hasMovedOn(view) || ['superseded', 'reverted'].includes(view.candidate.status)),
    ),
    ...listingLines(outlooks),
    runbookLine(runbooks.length > 1 ? 'not the same for all of them. See “One by one”.' : runbooks[0], 800),
  ];
}

function sourcesLine(label: string, some: { source: Source }[]): Inline[] | false {
  return some.length > 0 && [bold(`${label}: `), namesOf(some)];
}

function namesOf(some: { source: Source }[]): string {
  return someOf(
    some.map(({ source }) => clip(nameOf(source.spec), 50)),
    3,
  );
}

/** What became of them, a line for each way. Of one that is still open, all that stands counts. */
function outcomesOf(views: CandidateView[], calendar: Calendar): Inline[][] {
  const outcomes = views.flatMap((found) => {
    const ending = hasVoidApproval(found) ? VOID_APPROVAL : endingOf(found);
    if (ending !== null) return [{ found, line: [ending] }];
    const holding = inForce(found.decisions);
    const records = found.decidable
      ? holding.filter((record) => isObjection(record) || record === approvalOn(found))
      : holding.slice(-1);
    return records.map((record) => ({
      found,
      line: decisionLine(record, found, calendar, 100),
    }));
  });
  const groups = [...groupBy(outcomes, ({ line }) => JSON.stringify(line)).values()].sort(
    (a, b) => b.length - a.length,
  );
  const countOf = (some: typeof outcomes): number => distinct(some.map(({ found }) => found)).length;
  const rest = countOf(groups.slice(3).flat());
  const shown = groups
    .slice(0, 3)
    .map((group) => [`${countOf(group)} of ${views.length}: `, ...(group[0]?.line ?? [])]);
  return rest > 0 ? [...shown, [`More on ${rest} of them is under “One by one”.`]] : shown;
}
