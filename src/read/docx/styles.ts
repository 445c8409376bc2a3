import { childrenNamed, find, type Tag, valueAt } from './tree.js';

/** Styles may be based on each other in a circle. */
const MAX_INHERITANCE = 20;

export class Styles {
  private readonly byId: Map<string | undefined, Tag>;

  constructor(styles: Tag) {
    this.byId = new Map(childrenNamed(styles, 'style').map((style) => [style.attributes.styleId ?? '', style]));
  }

  /** A property of a paragraph (`pPr`) or a run (`rPr`): its own, or else that of its style. */
  property(owner: Tag, group: 'pPr' | 'rPr', ...path: string[]): Tag | undefined {
    let found = find(owner, group, ...path);
    let style = this.byId.get(valueAt(owner, group, group === 'pPr' ? 'pStyle' : 'rStyle'));
    for (let step = 0; !found && style && step < MAX_INHERITANCE; step++) {
      found = find(style, group, ...path);
      style = this.byId.get(valueAt(style, 'basedOn'));
    }
    return found;
  }

  isHeading(paragraph: Tag): boolean {
    const id = valueAt(paragraph, 'pPr', 'pStyle');
    const level = Number(valueAt(this.property(paragraph, 'pPr', 'outlineLvl')));
    return level < 9 || /^(?:heading ?\d|title)$/i.test(valueAt(this.byId.get(id), 'name') ?? id ?? '');
  }
}
