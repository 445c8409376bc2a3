import type { RichTextBlockElement } from '@slack/types';
import { distinct, groupBy } from '../../core/lists.js';
import type { Message } from '../../core/outbox.js';
import { inForce } from '../../core/records.js';
import { type Nature, natureOf } from '../../core/review/nature.js';
import { divergenceInWords } from '../../core/event-words.js';
import { clip, counted, nameOf } from '../../core/words.js';
import { detailsOf } from '../../flows/candidate-details.js';
import type { CandidateView } from '../../flows/candidates.js';
import { divergencesOf } from '../../flows/state/divergences.js';
import { actions, button, fitted, message, type Rendered, small } from '../blocks/layout.js';
import {
  type Absent,
  bold,
  bullets,
  type Inline,
  joined,
  lines,
  mention,
  rich,
  sourceLink,
  time,
} from '../blocks/text.js';
import type { SlackContext } from '../context.js';
import { editsOf, figuresOf, gistOf } from './edits.js';
import { endingOf, recordLine } from './fate.js';
import { claimsLine, runbookLine } from './stakes.js';

const MOST_LISTED = 30;

const likenessOf = ({ candidate, subject }: CandidateView): Nature => natureOf(candidate, subject.key);

/** Several candidates that are alike, and can be accepted together, each under its own pin. */
export async function renderSharedCard(
  slack: SlackContext,
  card: Message,
  views: [CandidateView, ...CandidateView[]],
): Promise<Rendered> {
  const { store, clock, calendar } = slack.context;
  const likeness = card.group?.startsWith('rule:') ? 'rule' : likenessOf(views[0]);
  const open = views.filter(({ decidable }) => decidable);
  const together = open.filter((found) => likenessOf(found) === likeness);
  const pins =
    together.length > 0
      ? await store.candidates.keepPins(
          card.id,
          together.map(({ pin }) => pin),
          clock.now(),
        )
      : null;

  const listed = (open.length > 0 ? open : views).slice(0, MOST_LISTED);
  const entries: Inline[][] = [];
  for (const found of listed) entries.push(await entryOf(slack, found, open.length > 0));
  const comparison = likeness === 'change' ? (await detailsOf(slack.context, listed[0] ?? views[0])).comparison : null;
  const toUpdate = views.filter(({ subject, candidate }) => subject.review.followUp?.candidate === candidate.id);
  const stakes = await stakesOf(slack, [...open, ...toUpdate]);
  const title = titleOf(likeness, views);
  const owners = distinct(open.map(({ source }) => source.spec.owner))
    .slice(0, 10)
    .map((owner) => [mention(owner)]);
  const due = open.length > 0 ? Math.min(...open.map(({ reviewDue }) => reviewDue ?? Infinity)) : null;

  return fitted(entries.length, (most) => {
    const edits = comparison && editsOf(comparison, Math.min(3, most));
    const unlisted = (open.length || views.length) - most;
    const list: RichTextBlockElement | null =
      likeness === 'change' ? lines(joined(entries.slice(0, most), ', ')) : bullets(entries.slice(0, most));
    return message(`${title}${comparison ? `: ${gistOf(comparison)}` : ''}`, [
      rich(
        lines(joined([[bold(title)], ...owners], ' · '), comparison && figuresOf(comparison)),
        ...(edits?.quotes ?? []),
      ),
      small(edits?.size),
      rich(list),
      small(
        unlisted > 0 && `And ${unlisted} more, under “One by one”.`,
        likeness !== 'key' && 'The texts are in the thread.',
      ),
      rich(
        lines(
          ...stakes,
          ['Seen ', time(views[0].candidate.seenAt, calendar)],
          ...outcomesOf(slack, views),
          toUpdate.length > 0 && [
            bold(`Our data is still to be updated for ${toUpdate.length}.`),
            ' “Data updated” is under “One by one”.',
          ],
          due !== null && [bold('Decide by '), time(due, calendar)],
        ),
      ),
      actions(
        pins !== null &&
          button(together.length > 1 ? `Accept all ${together.length}` : 'Accept', 'accept_together', pins, {
            style: 'primary',
          }),
        button('One by one', 'one_by_one', String(card.id)),
      ),
    ]);
  });
}

function titleOf(likeness: Nature, views: [CandidateView, ...CandidateView[]]): string {
  const { length } = views;
  return {
    first: `${length} first versions`,
    rule: `${length} sources: only the rule changed`,
    change: `The same change on ${length} pages`,
    key: `${clip(nameOf(views[0].source.spec), 150)} has ${length} new items`,
  }[likeness];
}

async function entryOf({ context }: SlackContext, found: CandidateView, inDetail: boolean): Promise<Inline[]> {
  const { source, subject, candidate } = found;
  if (subject.key !== null) return [subject.context && `${clip(subject.context, 110)}\n`, bold(clip(subject.key, 110))];
  const name = sourceLink(source.spec, 50);
  if (!inDetail || likenessOf(found) === 'change') return [name];
  if (candidate.ruleOnly) {
    const { comparison } = await detailsOf(context, found);
    const weightiest = comparison?.edits[0]?.segments.find(({ kind }) => kind !== 'same');
    const size = comparison && ` · ${counted(comparison.linesAdded, 'line')} in, ${comparison.linesRemoved} out`;
    return [
      name,
      size,
      weightiest && `\n${weightiest.kind === 'added' ? 'Enters' : 'Leaves'} the watch: “${clip(weightiest.text, 90)}”`,
    ];
  }
  const version = await context.store.archive.version(source.id, candidate.version);
  const text = (await context.store.archive.content(version?.textHash ?? null))?.toString() ?? '';
  const opening = distinct([version?.title, ...text.split('\n', 3)])
    .filter((line) => line !== source.spec.name)
    .join(' · ');
  return [name, ` · ${counted(text.length, 'character')}\n${clip(opening, 90)}`];
}

async function stakesOf({ context: { store } }: SlackContext, open: CandidateView[]): Promise<(Inline[] | Absent)[]> {
  const ids = distinct(open.map(({ source }) => source.id));
  const claims = await store.claims.restingOn(ids);
  const withFields = open.filter(({ source }) => Object.keys(source.spec.rule.fields).length > 0);
  const diverging = withFields.flatMap(({ source: { id, spec, response } }) =>
    divergencesOf(
      spec,
      response?.fields ?? {},
      claims.filter(({ sources }) => sources.includes(id)),
    ),
  );
  const runbooks = distinct(open.map(({ source }) => source.spec.runbook));
  return [
    diverging[0] && [
      bold('Field '),
      clip(divergenceInWords(diverging[0]), 200),
      diverging.length > 1 && ` (and ${diverging.length - 1} more)`,
    ],
    claimsLine(claims),
    runbookLine(runbooks.length > 1 ? 'each has its own, under “One by one”.' : runbooks[0], 800),
  ];
}

/** What became of them, a line for each way. */
function outcomesOf({ context: { calendar } }: SlackContext, views: CandidateView[]): Inline[][] {
  const outcomes = views.flatMap((found) => {
    const record = inForce(found.decisions).at(-1);
    const ending = endingOf(found);
    if (ending !== null) return [{ key: ending, line: [ending] }];
    return record
      ? [{ key: `${record.at} ${record.actor.name} ${record.act.kind}`, line: recordLine(record, calendar, 100) }]
      : [];
  });
  const groups = [...groupBy(outcomes, ({ key }) => key).values()].sort((a, b) => b.length - a.length);
  const rest = groups.slice(3).reduce((sum, { length }) => sum + length, 0);
  const shown = groups.slice(0, 3).map((group) => [`${group.length} of ${views.length}: `, ...(group[0]?.line ?? [])]);
  return rest > 0 ? [...shown, [`${rest} more were dealt with singly.`]] : shown;
}
