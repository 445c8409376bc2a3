import type { Document, Element } from 'domhandler';
import { blocks, headings, voids, words } from './tags.js';
import { type Attributes, TreeBuilder } from './tree-builder.js';

const headTags = words('base link meta noscript script style template title');
const tableParts = words('caption colgroup table tbody td tfoot th thead tr');
/** Tags inside these do not close what is open outside. */
const scopes = words('button caption noscript object table td template th');
const lists = words('dir dl menu ol ul');

/**
 * Repairs HTML where the HTML standard says how, as far as it matters to text and selectors: `html`, `head`, `body`
 * and `tbody` are supplied, end tags may be left out, and stray ones close nothing.
 */
export class HtmlBuilder extends TreeBuilder {
  private inBody = false;
  private readonly scopeDepths: number[] = [];
  private readonly blockDepths: number[] = [];
  private readonly listDepths: number[] = [];
  /** Inline elements whose end tag came inside a block, as in `<b><p></b></p>`. They end with that block. */
  private readonly overdue = new Set<Element>();

  constructor() {
    super();
    this.push('html', {});
    this.push('head', {});
  }

  override startTag(name: string, attributes: Attributes, selfClosing: boolean): void {
    if (name === 'head') return;
    if (!this.inBody && name !== 'html' && (name === 'body' || (this.atHeadLevel && !headTags.has(name)))) {
      this.startBody();
    }
    if (name === 'html' || name === 'body') {
      const known = this.open[name === 'html' ? 0 : 1]?.attribs ?? {};
      for (const [key, value] of Object.entries(attributes)) known[key] ??= value;
      return;
    }
    if (tableParts.has(name) && name !== 'table') {
      if (this.depthOf('table') >= 0) this.prepareTable(name);
      else this.closeInScope(name);
    } else {
      this.closeImplied(name);
    }
    this.push(name, attributes);
    if (voids.has(name) || (selfClosing && (this.depthOf('svg') >= 0 || this.depthOf('math') >= 0))) this.pop();
  }

  override endTag(name: string): void {
    if (name === 'html' || name === 'head' || name === 'body') return;
    if (name === 'br' || (name === 'p' && !this.isInScope(this.depthOf('p')))) {
      this.startTag(name, {}, false);
    }
    const depth = headings.has(name) ? this.innermost(headings) : this.depthOf(name);
    const element = this.open[depth];
    if (!element) return;
    if (tableParts.has(name)) {
      if (depth >= this.depthOf('table')) this.closeFrom(depth);
    } else if (name === 'template' || name === 'noscript' || name === 'svg') {
      this.closeFrom(depth);
    } else if (blocks.has(name) && name !== 'form') {
      if (name !== 'li' || depth > (this.listDepths.at(-1) ?? -1)) this.closeIfInScope(depth);
    } else if (depth >= (this.blockDepths.at(-1) ?? -1) || scopes.has(name)) {
      this.closeIfInScope(depth);
    } else if (this.isInScope(depth)) {
      this.overdue.add(element);
    }
    while (this.overdue.size > 0 && this.overdue.delete(this.parent as Element)) this.pop();
  }

  override text(data: string): void {
    if (this.atHeadLevel && data.trim() !== '') this.startBody();
    super.text(data);
  }

  override cdata(): void {
    // In HTML this is a comment.
  }

  override finish(): Document {
    if (!this.inBody) this.startBody();
    return this.document;
  }

  protected override push(name: string, attributes: Attributes): void {
    const depth = this.open.length;
    super.push(name, attributes);
    if (blocks.has(name)) this.blockDepths.push(depth);
    if (scopes.has(name)) this.scopeDepths.push(depth);
    if (lists.has(name)) this.listDepths.push(depth);
  }

  protected override pop(): void {
    super.pop();
    const depth = this.open.length;
    if (this.blockDepths.at(-1) === depth) this.blockDepths.pop();
    if (this.scopeDepths.at(-1) === depth) this.scopeDepths.pop();
    if (this.listDepths.at(-1) === depth) this.listDepths.pop();
  }

  private get atHeadLevel(): boolean {
    return !this.inBody && this.open.length === 2;
  }

  private startBody(): void {
    this.closeFrom(1);
    this.push('body', {});
    this.inBody = true;
  }

  private closeImplied(name: string): void {
    if (name === 'li' || name === 'dd' || name === 'dt') {
      const depth = name === 'li' ? this.depthOf('li') : Math.max(this.depthOf('dd'), this.depthOf('dt'));
      if (depth > (this.listDepths.at(-1) ?? -1)) this.closeIfInScope(depth);
    }
    if (blocks.has(name)) this.closeInScope('p');
    else if (name === 'a' || name === 'button' || name === 'option') this.endTag(name);
    if (headings.has(name) && headings.has(this.open.at(-1)?.name ?? '')) this.pop();
  }

  /** Closes the open cell, row or section that this table part ends, and opens those that it needs. */
  private prepareTable(name: string): void {
    const table = this.depthOf('table');
    const section = Math.max(this.depthOf('tbody'), this.depthOf('thead'), this.depthOf('tfoot'));
    const row = this.depthOf('tr');
    const isCell = name === 'td' || name === 'th';
    if (isCell && row > table) {
      this.closeFrom(row + 1);
      return;
    }
    const needsSection = isCell || name === 'tr';
    this.closeFrom((needsSection ? Math.max(section, table) : table) + 1);
    if (needsSection && section < table) this.push('tbody', {});
    if (isCell) this.push('tr', {});
  }

  private innermost(names: ReadonlySet<string>): number {
    let depth = -1;
    for (const name of names) depth = Math.max(depth, this.depthOf(name));
    return depth;
  }

  private isInScope(depth: number): boolean {
    return depth >= (this.scopeDepths.at(-1) ?? 0);
  }

  private closeIfInScope(depth: number): void {
    if (this.isInScope(depth)) this.closeFrom(depth);
  }

  private closeInScope(name: string): void {
    this.closeIfInScope(this.depthOf(name));
  }
}
