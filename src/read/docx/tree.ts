import { UnusableFile } from '../files/rejected.js';
import { type Attributes, localName, walkPart } from '../office/xml.js';

const MAX_DOCX_ELEMENTS = 2_000_000;

/** An element of a Word file. Its name and those of its attributes have no prefix. */
export interface Tag {
  name: string;
  attributes: Attributes;
  children: Tag[];
  /** Of an element without children. */
  text: string;
}

/** The root element of a part; an empty one for a part that is not there. */
export function parsePart(xml: string): Tag {
  const top: Tag = { name: '', attributes: {}, children: [], text: '' };
  const open = [top];
  let count = 0;
  walkPart(xml, {
    open(name, written) {
      if (++count > MAX_DOCX_ELEMENTS) {
        const fault = `The document has more than ${MAX_DOCX_ELEMENTS.toLocaleString('en')} elements.`;
        throw new UnusableFile('too_complex', fault);
      }
      const attributes: Attributes = {};
      for (const key in written) attributes[localName(key)] = written[key];
      const tag = { name, attributes, children: [], text: '' };
      open.at(-1)?.children.push(tag);
      open.push(tag);
    },
    close(_, text) {
      const tag = open.pop();
      if (tag) tag.text = text;
    },
  });
  return top.children[0] ?? top;
}

export function childrenNamed(tag: Tag | undefined, wanted: string): Tag[] {
  return tag?.children.filter(({ name }) => name === wanted) ?? [];
}

/** The first element at a path of names below another. */
export function find(tag: Tag | undefined, ...path: string[]): Tag | undefined {
  return path.reduce((parent, wanted) => parent?.children.find(({ name }) => name === wanted), tag);
}

export function valueAt(tag: Tag | undefined, ...path: string[]): string | undefined {
  return find(tag, ...path)?.attributes.val;
}

/** A switch is on by being there, unless it says otherwise. */
export function isOn(tag: Tag | undefined): boolean {
  return tag !== undefined && !/^(?:0|false|off)$/.test(tag.attributes.val ?? '');
}
