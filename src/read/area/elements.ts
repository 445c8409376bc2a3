import type { Element } from 'domhandler';
import { linesOf } from '../html/lines.js';
import { linkTarget } from '../html/links.js';
import { blocks, findElement, walk } from '../html/tree.js';
import { hasDate } from './wording.js';

const historyHeading =
  /^(?:change ?log|(?:version|revision) history|(?:previous|prior|past|archived) versions|historique des (?:versions|modifications)|versions (?:précédentes|antérieures)|frühere (?:versionen|fassungen)|versionsverlauf|versiones anteriores|versioni precedenti):?$/i;

export function isParagraph(element: Element): boolean {
  return element.name === 'tr' || findElement(element, ({ name }) => blocks.has(name)) === null;
}

export function isTitle({ name }: Element): boolean {
  return name === 'h1';
}

export function isButton({ name, attribs }: Element): boolean {
  return name === 'button' || attribs.role === 'button' || (name === 'a' && /btn|button/i.test(attribs.class ?? ''));
}

export function isDocumentLink({ name, attribs }: Element): boolean {
  return name === 'a' && linkTarget(attribs.href ?? '', 'documents', null) !== null;
}

export function isFootnotes({ attribs }: Element): boolean {
  return /foot-?note|endnote/i.test(`${attribs.class ?? ''} ${attribs.role ?? ''}`);
}

export function isTextInput({ name, attribs }: Element): boolean {
  return name === 'input' && /^(?:text|email|search|password)$/.test(attribs.type ?? 'text');
}

export function countLinks(element: Element): number {
  let count = 0;
  walk(element, ({ name }) => {
    if (name === 'a') count++;
    return true;
  });
  return count;
}

/** Bare dates under "Previous versions". A new version shows in the text itself. */
export function isVersionPicker(element: Element): boolean {
  const lines = linesOf([element]);
  return historyHeading.test(lines[0] ?? '') && lines.every(({ length }) => length < 25) && lines.some(hasDate);
}
