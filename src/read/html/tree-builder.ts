import { CDATA, type ChildNode, Document, Element, type ParentNode, Text } from 'domhandler';
import { CannotRead } from '../unreadable.js';

export const MAX_DEPTH = 1000;
export const MAX_NODES = 1_500_000;

export type Attributes = Record<string, string>;

/** Builds a tree from tags as they are written, which is all that XML needs. No step depends on the depth. */
export class TreeBuilder {
  readonly document = new Document([]);
  protected readonly open: Element[] = [];
  private readonly depthsByName = new Map<string, number[]>();
  private nodes = 0;

  startTag(name: string, attributes: Attributes, selfClosing: boolean): void {
    this.push(name, attributes);
    if (selfClosing) this.pop();
  }

  endTag(name: string): void {
    this.closeFrom(this.depthOf(name));
  }

  text(data: string): void {
    const last = this.parent.children.at(-1);
    if (last instanceof Text) last.data += data;
    else this.append(new Text(data));
  }

  cdata(data: string): void {
    const text = new Text(data);
    text.parent = new CDATA([text]);
    this.append(text.parent);
  }

  finish(): Document {
    return this.document;
  }

  protected get parent(): ParentNode {
    return this.open.at(-1) ?? this.document;
  }

  /** The depth of the innermost open element of that name, or -1. */
  protected depthOf(name: string): number {
    return this.depthsByName.get(name)?.at(-1) ?? -1;
  }

  protected push(name: string, attributes: Attributes): void {
    if (this.open.length >= MAX_DEPTH) throw tooComplex(`nests elements more than ${MAX_DEPTH} deep`);
    const element = new Element(name, attributes);
    this.append(element);
    const depths = this.depthsByName.get(name);
    if (depths) depths.push(this.open.length);
    else this.depthsByName.set(name, [this.open.length]);
    this.open.push(element);
  }

  protected pop(): void {
    const element = this.open.pop();
    if (element) this.depthsByName.get(element.name)?.pop();
  }

  /** Closes the element at that depth with all that is open inside it; nothing for -1. */
  protected closeFrom(depth: number): void {
    while (depth >= 0 && this.open.length > depth) this.pop();
  }

  private append(node: ChildNode): void {
    if (++this.nodes > MAX_NODES)
      throw tooComplex(`has more than ${MAX_NODES.toLocaleString('en')} elements and texts`);
    const { parent } = this;
    const previous = parent.children.at(-1);
    if (previous) {
      previous.next = node;
      node.prev = previous;
    }
    node.parent = parent;
    parent.children.push(node);
  }
}

function tooComplex(fault: string): CannotRead {
  return new CannotRead('too_complex', `The page ${fault}. Look for a simpler version of it, or watch it as “bytes”.`);
}
