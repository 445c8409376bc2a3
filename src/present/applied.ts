import type { AcceptedSpan, Span } from '../core/applied/accepted.js';
import type { Applied, Published } from '../core/applied/applied.js';
import type { VersionStreak } from '../core/applied/shown.js';
import type { Calendar } from '../core/calendar.js';
import { deedInWords, loadInWords, noteOf } from '../core/event-words.js';
import { distinct } from '../core/lists.js';
import type { Load } from '../core/load.js';
import { isManual } from '../core/source.js';
import { basisChange } from '../core/source-words.js';
import type { Revision } from '../core/stored.js';
import type { Streak } from '../core/streaks.js';
import type { Instant } from '../core/time.js';
import { clip, counted, nameOf, someOf, when } from '../core/words.js';
import { publishedInWords, sightingInWords } from './published.js';

const NOT_READ = 'Not known: no load read the page then.';

const MOST_KEYS_NAMED = 20;
const MANY_FAILURES = 5;

/** The three answers as Slack and the terminal both say them. Every string may hold outside text. */
export interface AppliedText {
  title: string;
  answers: { title: string; lines: string[] }[];
}

export function appliedInWords(applied: Applied, calendar: Calendar): AppliedText {
  const { source, period } = applied;
  const words = new Words(applied, calendar);
  const date = when(period.from, calendar);
  return {
    title: `${nameOf(source.spec)} on ${period.from === period.to ? date : date.replace(/,.*/, '')} (${calendar.timeZone})`,
    answers: [
      { title: 'What the page showed', lines: words.shown() },
      { title: 'What we had accepted', lines: words.accepted() },
      { title: 'What we published', lines: words.published() },
    ],
  };
}

class Words {
  constructor(
    private readonly applied: Applied,
    private readonly calendar: Calendar,
  ) {}

  shown(): string[] {
    const { shown, period, addresses, pauses, removals, byHand, index } = this.applied;
    // A long answer is cut, so among many, those of the day itself come first.
    const isOutside = ({ first, last }: Streak): number =>
      Number(shown.failures.length > MANY_FAILURES && (last.at < period.from || first.at > period.to));
    const failures = shown.failures
      .toSorted((a, b) => isOutside(a) - isOutside(b))
      .map(({ first, last, count }) => {
        const times =
          count === 1
            ? `The load of ${this.at(first.at)}`
            : `${count} loads from ${this.at(first.at)} to ${this.at(last.at)}`;
        const rejected =
          last.reason === 'wrong_page' && last.version !== null ? ` showed ${this.text(last.version)}, and` : '';
        return `${times}${rejected} failed${last.reason === 'part' ? ' in part' : ''}: ${loadInWords(last)}`;
      });
    return [
      ...(shown.unread && shown.before ? [NOT_READ, ...failures, ...this.around()] : [...this.verdict(), ...failures]),
      ...pauses.map((each) => `We had paused the watch ${this.during(each)}.`),
      ...removals.map((each) => `We had removed the source from the watch ${this.during(each)}.`),
      ...(shown.before ? byHand : []).map(
        (each) => `It was set to checks by hand, and not loaded, ${this.during(each)}.`,
      ),
      ...addresses.map((each) => `The watched address, ${this.during(each)}: ${each.url}`),
      ...(index?.listed && shown.before
        ? [
            `At the load of ${this.at(shown.before.at)}, it listed ${counted(index.listed.length, 'item')}: ${keysInWords(index.listed)}`,
          ]
        : []),
    ];
  }

  accepted(): string[] {
    const { accepted, index } = this.applied;
    if (!index)
      return accepted.length > 0 ? accepted.map((each) => this.acceptance(each)) : ['Nothing had been accepted.'];
    const keys = new Set(index.acknowledged.map(({ record }) => record.act.key ?? ''));
    const others = index.listed?.filter((key) => !keys.has(key)) ?? [];
    return [
      keys.size > 0
        ? `${counted(keys.size, 'item')} acknowledged: ${keysInWords([...keys])}`
        : 'No item had been acknowledged.',
      ...(others.length > 0
        ? [
            `Listed at that load, and not acknowledged (awaiting review, set aside, or cited in our reviewed data): ${keysInWords(others)}`,
          ]
        : []),
    ];
  }

  published(): string[] {
    const { published, check, claim } = this.applied;
    const lines = [
      ...published.map((each) => `${each.claim}, ${this.during(each)}: ${publishedInWords(each.said)}`),
      ...distinct(published.flatMap((each) => this.ourPage(each))),
      ...(published.length > 0
        ? ['That is what we had on record. It does not say whether a claim was listed then.']
        : []),
    ];
    const attached = check?.act.attachment ? ` They supplied ${check.act.attachment.name} by hand.` : '';
    return [
      ...(lines.length > 0
        ? lines
        : [claim === undefined ? 'No claim rested on this source.' : `The claim ${claim} did not exist.`]),
      ...(check
        ? [
            `The last check by then: on ${this.at(check.at)}, ${check.actor.name} ${deedInWords(check.act)} (“${clip(check.act.scope, 200)}”).${attached}`,
          ]
        : []),
    ];
  }

  private ourPage({ said, texts }: Published): string[] {
    if (said.page !== null && texts.length === 0) return [`What ${said.page} said is not known: it had not been read.`];
    return texts.map(
      (text) =>
        `${text.lastSeenAt < this.applied.period.from ? 'Before that, ' : ''}${text.url} showed our text ${text.number}, ${sightingInWords(text, this.calendar)}.`,
    );
  }

  private around(): string[] {
    const { before, after } = this.applied.shown;
    const read = (which: string, load: Load | null): string[] =>
      load?.version ? [`${this.text(load.version)} was read ${which} that, on ${this.at(load.at)}.`] : [];
    return [...read('before', before), ...read('after', after)];
  }

  private verdict(): string[] {
    const { shown, source, period } = this.applied;
    const { spells, before, after, steady } = shown;
    const [first, last] = [spells[0], spells.at(-1)];
    if (!first || !last)
      return [
        `Not known: ${isManual(source.spec) ? 'it is checked by hand, and never loaded' : 'no load of it has succeeded'}.`,
      ];
    const followsWrongPage = this.applied.versions.get(first.version)?.number !== 1;
    const firstRead = `was first read${followsWrongPage ? ', wrong pages aside,' : ''} on ${this.at(first.first.at)}.`;
    if (!before) return [`Not known: it ${firstRead}`];
    if (steady) {
      const bounds = after ? `Read on ${this.at(before.at)}, and the same on ${this.at(after.at)}.` : '';
      return [this.spell(first), ...(after?.version === first.version ? [bounds] : [])];
    }
    return [
      ...(last.last.at < period.from ? [NOT_READ] : []),
      ...(first.first.at > period.from ? [`It ${firstRead}`] : []),
      ...spells.flatMap((spell, index) => {
        const next = spells[index + 1];
        return next ? [this.spell(spell), this.change(spell, next)] : [this.spell(spell)];
      }),
      ...(last.last.at < period.to
        ? [`It has not been read since ${this.at(last.last.at)}, so it may have changed.`]
        : []),
    ];
  }

  private spell({ version, first, last, count }: VersionStreak): string {
    const loads =
      count === 1
        ? `the load of ${this.at(first.at)}`
        : `${count.toLocaleString('en')} loads from ${this.at(first.at)} to ${this.at(last.at)}`;
    return `${this.text(version)}, in ${loads}.`;
  }

  private change({ last, whole }: VersionStreak, { first }: VersionStreak): string {
    const caveat = partialCaveatOn(last, whole?.at, this.calendar) + caveatOn([last, first], this.applied.revisions);
    return `${caveat === '' ? 'The change fell' : 'The text that was read changed'} between two loads, those of ${this.at(last.at)} and ${this.at(first.at)}. Which text it showed in between is not known.${caveat}`;
  }

  private acceptance(acceptance: AcceptedSpan): string {
    const { record, variants, undoneAt } = acceptance;
    const note = noteOf(record.act);
    return [
      `${this.text(record.act.version)}, ${this.during(acceptance)}.`,
      `${record.at === acceptance.since ? '' : `On ${this.at(record.at)}, `}${record.actor.name} ${deedInWords(record.act)}${note === null ? '' : ` (“${clip(note, 200)}”)`}.`,
      ...variants.map((variant) => `${this.text(variant)} counted as a variant.`),
      ...(undoneAt === null ? [] : [`This acceptance was undone on ${this.at(undoneAt)}.`]),
    ].join(' ');
  }

  private text(fingerprint: string): string {
    const version = this.applied.versions.get(fingerprint);
    return `Text ${version?.number ?? '?'}${version?.kept ? '' : ' (no longer kept)'}`;
  }

  private during({ since, until }: Span): string {
    return until === null ? `since ${this.at(since)}` : `from ${this.at(since)} until ${this.at(until)}`;
  }

  private at(instant: Instant): string {
    return when(instant, this.calendar);
  }
}

function keysInWords(keys: string[]): string {
  return someOf(
    keys.slice(0, MOST_KEYS_NAMED).map((key) => clip(key, 100)),
    MOST_KEYS_NAMED,
    keys.length,
  );
}

/** What follows a sentence on a change between two loads, if that may have been our own doing. */
export function caveatOn(sides: [Load, Load], revisions: Revision[]): string {
  const ours = basisChange(sides, revisions) !== null;
  return ours ? ' The address or our way of reading had changed, which may be the whole difference.' : '';
}

/** The same, if the first of the two loads bounds only the page. `wholeAt` is when its documents were last read too. */
export function partialCaveatOn(before: Load, wholeAt: Instant | undefined, calendar: Calendar): string {
  if (before.reason !== 'part') return '';
  const bound = wholeAt === undefined ? '' : ` All was last read on ${when(wholeAt, calendar)}.`;
  return ` The earlier load did not read a followed document, which may have changed before that, or not at all.${bound}`;
}
