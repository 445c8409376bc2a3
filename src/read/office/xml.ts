import { UnusableFile } from '../files/rejected.js';
import { walkXml } from '../xml/walk.js';

const MAX_XML_DEPTH = 200;

export type Attributes = Record<string, string | undefined>;

export interface PartVisitor {
  open?(name: string, attributes: Attributes): void;
  /** `text` is what stood since the last tag, so all of it for an element without children. */
  close?(name: string, text: string): void;
}

/** Goes through a part of an office file without building a tree. Elements come without their prefix. */
export function walkPart(xml: string, visitor: PartVisitor): void {
  let depth = 0;
  let text = '';
  const fault = walkXml(xml, {
    open(name, attributes) {
      if (++depth > MAX_XML_DEPTH) {
        throw new UnusableFile('too_complex', `The file nests more than ${MAX_XML_DEPTH} levels deep.`);
      }
      text = '';
      visitor.open?.(localName(name), attributes);
    },
    text: (part) => (text += part),
    close(name) {
      depth--;
      visitor.close?.(localName(name), text);
      text = '';
    },
  });
  if (fault !== null && xml !== '')
    throw new UnusableFile('malformed', `The file is damaged: in one of its parts, ${fault}.`);
}

export function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** The attributes of each element of a name. */
export function elementsNamed(xml: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  walkPart(xml, { open: (name, attributes) => name === wanted && found.push(attributes) });
  return found;
}

/** The `r:id` of an element, whatever prefix the writer chose. */
export function relationOf(attributes: Attributes): string {
  return Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1] ?? '';
}

/** The paragraphs of a drawing: a sheet's text boxes, or a diagram. */
export function drawnParagraphs(xml: string): string[] {
  const paragraphs: string[] = [];
  let paragraph = '';
  walkPart(xml, {
    close(name, text) {
      if (name === 't') paragraph += text;
      if (name !== 'p' && name !== 'br') return;
      paragraphs.push(paragraph);
      paragraph = '';
    },
  });
  return paragraphs;
}

export function isTrue(value: string | undefined): boolean {
  return value === '1' || value === 'true' || value === 'on';
}

/** What is left of “Page 2 of 7” without its fields. */
export function onlyCountsPages(text: string): boolean {
  return /^[ |/–-]*(?:(?:page|seite|p[aá]gina)[ |/]*)?(?:of|von|sur|de|di|van)?$/i.test(text);
}
