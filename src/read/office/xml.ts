import { rejectedFile } from '../files/rejected.js';
import { walkXml as walk } from '../xml/walk.js';

const MAX_XML_DEPTH = 64;

export type Attributes = Record<string, string | undefined>;

export interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  /** `text` is what stood since the last tag, so all of it for an element without children. */
  close?(name: string, text: string): void;
}

/** Goes through a workbook's part without building a tree. Names come without their prefix; no entity is expanded. */
export function walkXml(xml: string, visitor: XmlVisitor): void {
  let depth = 0;
  let text = '';
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  walk(xml, {
    open(name, attributes) {
      if (++depth > MAX_XML_DEPTH) throw rejectedFile(`The workbook nests more than ${MAX_XML_DEPTH} levels deep.`);
      text = '';
      visitor.open?.(local(name), attributes);
    },
    text: (part) => (text += part),
    close(name) {
      depth--;
      visitor.close?.(local(name), text);
      text = '';
    },
  });
}

/** The attributes of each element of a name. */
export function elementsNamed(xml: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  walkXml(xml, { open: (name, attributes) => name === wanted && found.push(attributes) });
  return found;
}

/** The `r:id` of an element, whatever prefix the writer chose. */
export function relationOf(attributes: Attributes): string {
  return Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1] ?? '';
}
