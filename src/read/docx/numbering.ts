import { numeral } from '../html/numbering.js';
import type { Styles } from './styles.js';
import { childrenNamed, find, type Tag, valueAt } from './tree.js';

const NUMERALS: Partial<Record<string, string>> = {
  lowerLetter: 'a',
  upperLetter: 'A',
  lowerRoman: 'i',
  upperRoman: 'I',
};
const MAX_LEVEL = 8;

/** Word does not store the numbers of clauses: they are counted, paragraph by paragraph. */
export class Numbering {
  private readonly lists: Map<string | undefined, Tag>;
  private readonly definitions: Map<string | undefined, Tag>;
  /** By definition, since lists that share one carry on each other's count. */
  private readonly counts = new Map<Tag, number[]>();
  private readonly usedRestarts = new Set<Tag>();

  constructor(
    numbering: Tag,
    private readonly styles: Styles,
  ) {
    const byId = (name: string): Map<string, Tag> =>
      new Map(childrenNamed(numbering, name).map((tag) => [tag.attributes[`${name}Id`] ?? '', tag]));
    this.lists = byId('num');
    this.definitions = byId('abstractNum');
    // A definition that only names a list style takes its levels from the one that defines that style.
    const byStyle = new Map([...this.definitions.values()].map((tag) => [valueAt(tag, 'styleLink') ?? '', tag]));
    for (const [id, tag] of this.definitions) {
      const link = valueAt(tag, 'numStyleLink');
      if (link) this.definitions.set(id, byStyle.get(link) ?? tag);
    }
  }

  /** Counts the paragraph, and gives its number, such as `2.1` or `(a)`. Nothing for a bullet. */
  next(paragraph: Tag): string {
    const setting = (name: string): string | undefined =>
      valueAt(this.styles.property(paragraph, 'pPr', 'numPr', name));
    const list = this.lists.get(setting('numId'));
    const definition = this.definitions.get(valueAt(list, 'abstractNumId'));
    if (!definition) return '';
    const at = (parent: Tag | undefined, name: string, depth: number): Tag | undefined =>
      childrenNamed(parent, name).find(({ attributes }) => Number(attributes.ilvl) === depth);
    const levelAt = (depth: number): Tag | undefined =>
      find(at(list, 'lvlOverride', depth), 'lvl') ?? at(definition, 'lvl', depth);
    const startAt = (depth: number): number => Number(valueAt(levelAt(depth), 'start') ?? 1);

    const depth = Math.min(Math.abs(Math.trunc(Number(setting('ilvl')))) || 0, MAX_LEVEL);
    const before = this.counts.get(definition) ?? [];
    const counts = Array.from({ length: depth }, (_, outer) => before[outer] ?? startAt(outer));
    const restart = find(at(list, 'lvlOverride', depth), 'startOverride');
    const restarts = restart !== undefined && !this.usedRestarts.has(restart);
    counts.push(restarts ? Number(valueAt(restart)) : (before[depth] ?? startAt(depth) - 1) + 1);
    if (restart) this.usedRestarts.add(restart);
    this.counts.set(definition, counts);

    if (valueAt(levelAt(depth), 'numFmt') === 'bullet') return '';
    return (valueAt(levelAt(depth), 'lvlText') ?? '').slice(0, 100).replace(/%([1-9])/g, (_, place: string) => {
      const format = valueAt(levelAt(Number(place) - 1), 'numFmt') ?? '';
      return format === 'none' ? '' : numeral(counts[Number(place) - 1] ?? 1, NUMERALS[format]);
    });
  }
}
