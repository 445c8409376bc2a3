import type { Edit, Figure } from '../core/comparison.js';
import { counterBy } from '../core/lists.js';
import { type Budget, type Gap, slice } from './align.js';
import { movedFigures } from './arrows.js';
import type { Layout } from './layout.js';
import { isRead, isValue, type Loose } from './loose.js';
import { relabelledTest } from './relabelled.js';
import { isFigure, wordsWithout } from './tokens.js';
import { topicOfChange, topicOfLine } from './topics.js';
import { changedRuns, segmentsOf } from './words.js';

interface LineEdit {
  edit: Edit;
  figures: Figure[];
}

/** Says of each line that found no match what happened to it, and where. */
export class LineEdits {
  private readonly gaps: Gap[];
  private readonly budget: Budget;
  private readonly rewrapped: Set<number>;
  private readonly isOtherRow: (origin: Loose, line: Loose) => boolean;
  private readonly isRelabelled: (origin: Loose, line: Loose) => boolean;

  constructor(
    private readonly old: Layout,
    private readonly fresh: Layout,
    { gaps, removed, added, budget }: { gaps: Gap[]; removed: Loose[]; added: Loose[]; budget: Budget },
  ) {
    this.gaps = gaps;
    this.budget = budget;
    this.rewrapped = rewrappedGaps(gaps, old.lines, fresh.lines);
    this.isOtherRow = otherRowTest([old, removed], [fresh, added]);
    this.isRelabelled = relabelledTest([old, removed], [fresh, added]);
  }

  removalOf(line: Loose): Edit {
    const { start = 0, end = 0 } = this.gaps[line.gap]?.after ?? {};
    return {
      ...whole('removed', line),
      line: Math.min(start + line.offset, end) + 1,
      wasLine: line.index + 1,
      under: this.old.captionOf(line.index),
      ...(this.rewrapped.has(line.gap) && { topic: 'layout' }),
    };
  }

  /** For a line of the new text. `origin` is the old one that it was paired with. */
  editOf(line: Loose, origin: Loose | undefined): LineEdit {
    const { edit, figures } =
      origin && origin.text !== line.text
        ? this.changeOf(origin, line)
        : { edit: origin ? this.moveOf(origin, line) : this.additionOf(line), figures: [] };
    return this.rewrapped.has(line.gap) ? { edit: { ...edit, topic: 'layout' }, figures: [] } : { edit, figures };
  }

  private additionOf(line: Loose): Edit {
    return { ...whole('added', line), ...this.placeOf(line) };
  }

  private moveOf(origin: Loose, line: Loose): Edit {
    const wasUnder = this.formerCaption(origin, line);
    // Under another heading the same words may mean something else: "included", "not included".
    const isElsewhere = wasUnder !== null || this.old.headings[origin.index] !== this.fresh.headings[line.index];
    return {
      kind: 'moved',
      segments: [{ kind: 'same', text: line.text }],
      topic: isElsewhere ? 'wording' : 'layout',
      ...this.placeOf(line),
      ...(wasUnder && { wasUnder }),
    };
  }

  private changeOf(origin: Loose, line: Loose): LineEdit {
    const { old, fresh } = this;
    const runs = changedRuns(origin, line, this.budget);
    const hasStayed = origin.gap === line.gap;
    const isBare = isValue(origin.text) || isValue(line.text);
    const isShifted = hasStayed
      ? this.isOtherRow(origin, line)
      : fresh.hasTwin(line.index) && !this.isSameRow(origin, line);
    const isRelabelled = this.isRelabelled(origin, line);
    const figures =
      isShifted || isRelabelled ? [] : movedFigures(old.placed(origin, isBare), fresh.placed(line, isBare));
    const topic = topicOfChange(origin, line, runs, figures);
    const isUnexplained = figures.length === 0 && (topic === 'money' || topic === 'figure');
    const wasUnder =
      hasStayed && !isRelabelled
        ? isUnexplained && old.placeUnlike(origin.index, fresh.placeOf(line.index))
        : this.formerCaption(origin, line);
    const segments = segmentsOf(origin, line, runs);
    return {
      edit: { kind: 'changed', segments, topic, ...this.placeOf(line), ...(wasUnder && { wasUnder }) },
      figures,
    };
  }

  /** By a first cell that no other row has, as with `Fibre 250` and `Fibre 500`. */
  private isSameRow(origin: Loose, line: Loose): boolean {
    const [name] = /^[^|]*\p{L}[^|]*\|/u.exec(line.text.slice(0, 80)) ?? [];
    return (
      name !== undefined &&
      origin.text.startsWith(name) &&
      !this.old.sharesName(origin.index) &&
      !this.fresh.sharesName(line.index)
    );
  }

  private placeOf({ index }: Loose): Pick<Edit, 'line' | 'under'> {
    return { line: index + 1, under: this.fresh.captionOf(index) };
  }

  private formerCaption(origin: Loose, line: Loose): string | null {
    const caption = this.old.captionOf(origin.index);
    return caption === this.fresh.captionOf(line.index) ? null : caption;
  }
}

/** Where lines were split or joined, and no word changed. */
function rewrappedGaps(gaps: Gap[], oldLines: string[], newLines: string[]): Set<number> {
  const flowed = (lines: string[]): string =>
    lines
      .join(' ')
      .replace(/[,;:.]? (?:[•-] )?|[,;:.]$/g, ' ')
      .trim();
  const isRewrapped = (old: string[], fresh: string[]): boolean =>
    old.length !== fresh.length && old.length > 0 && fresh.length > 0 && flowed(old) === flowed(fresh);
  return new Set(
    gaps.flatMap((gap, at) => (isRewrapped(slice(oldLines, gap.before), slice(newLines, gap.after)) ? at : [])),
  );
}

/**
 * In a list of like lines that lost its first and gained a last, those two are left over to be paired. They have
 * another position, and another number, date or period to go by. Where lines have nothing to go by, and became more or
 * fewer, any may be the one that stayed.
 */
function otherRowTest(
  [old, removed]: [Layout, Loose[]],
  [fresh, added]: [Layout, Loose[]],
): (origin: Loose, line: Loose) => boolean {
  const wordsOf = ({ gap, tokens }: Loose): string => `${gap} ${wordsWithout(tokens, isFigure)}`;
  const labelOf = ({ tokens }: Loose): string =>
    tokens
      .flatMap((token) => (isFigure(token) && token.kind !== 'money' && token.kind !== 'percent' ? token.text : []))
      .join(' ');
  const twinsIn = (layout: Layout, lines: Loose[]): ((line: Loose) => number) =>
    counterBy(lines, (line) => JSON.stringify([wordsOf(line), labelOf(line), layout.placeOf(line.index).path]));
  const [alike, oldTwins, newTwins] = [counterBy(added, wordsOf), twinsIn(old, removed), twinsIn(fresh, added)];
  return (origin, line) =>
    oldTwins(origin) !== newTwins(line) ||
    (origin.offset !== line.offset && labelOf(origin) !== labelOf(line) && alike(line) > 1);
}

function whole(kind: 'added' | 'removed', line: Loose): Pick<Edit, 'kind' | 'segments' | 'topic'> {
  return { kind, segments: [{ kind, text: line.text }], topic: isRead(line) ? topicOfLine(line) : 'wording' };
}
