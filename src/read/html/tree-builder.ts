import { CDATA, Document, Element, type ParentNode, Text } from 'domhandler';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { TreeLimits } from './limits.js';

/** Builds a tree from tags as they are written, which is all that XML needs, within the `TreeLimits`. */
export class TreeBuilder {
  private readonly document = new Document([]);
  private readonly open: Element[] = [];
  private readonly limits = new TreeLimits();

  startTag(name: string, attributes: Element['attribs']): void {
    this.limits.addElement(this.open.length);
    const element = new Element(name, attributes);
    adapter.appendChild(this.parent, element);
    this.open.push(element);
  }

  /** Closes the innermost element of that name, with all that is open inside it. */
  endTag(name: string): void {
    const depth = this.open.findLastIndex((element) => element.name === name);
    if (depth >= 0) this.open.length = depth;
    else this.limits.addSteps(this.open.length);
  }

  text(data: string): void {
    this.limits.addText(data, this.open.length, !(this.parent.lastChild instanceof Text));
    adapter.insertText(this.parent, data);
  }

  cdata(data: string): void {
    this.limits.addText(data, this.open.length, true);
    const section = new CDATA([]);
    adapter.insertText(section, data);
    adapter.appendChild(this.parent, section);
  }

  finish(): Document {
    return this.document;
  }

  private get parent(): ParentNode {
    return this.open.at(-1) ?? this.document;
  }
}
