import type { Element } from 'domhandler';
import { childElements } from './tree.js';

const styleTypes: Record<string, string> = {
  'lower-alpha': 'a',
  'lower-latin': 'a',
  'upper-alpha': 'A',
  'upper-latin': 'A',
  'lower-roman': 'i',
  'upper-roman': 'I',
};
const romanDigits = Object.entries({ m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 }); // prettier-ignore

/** Gives the marker of each item of an ordered list in turn: `3.`, `c.` or `iii.`. */
export function numbering(list: Element): (item: Element) => string {
  const { start, reversed, type, style = '' } = list.attribs;
  const step = reversed === undefined ? 1 : -1;
  const kind = styleTypes[/(?:lower|upper)-(?:alpha|latin|roman)/.exec(style)?.[0] ?? ''] ?? type;
  let next = integer(start) ?? (step > 0 ? 1 : childElements(list).filter(({ name }) => name === 'li').length);
  return (item) => {
    const number = integer(item.attribs.value) ?? next;
    next = number + step;
    return `${numeral(number, item.attribs.type ?? kind)}.`;
  };
}

function integer(attribute = ''): number | null {
  const number = Number.parseInt(attribute, 10);
  return Number.isSafeInteger(number) ? number : null;
}

/** A number as a list of that `type` writes it: `1`, `a`, `A`, `i` or `I`. */
export function numeral(number: number, type = '1'): string {
  if (number < 1 || number >= 4000 || !/^[ai]$/i.test(type)) return String(number);
  const marker = type.toLowerCase() === 'a' ? alphabetic(number) : roman(number);
  return type === type.toLowerCase() ? marker : marker.toUpperCase();
}

function alphabetic(number: number): string {
  if (number === 0) return '';
  return alphabetic(Math.floor((number - 1) / 26)) + String.fromCharCode(97 + ((number - 1) % 26));
}

function roman(number: number): string {
  const digit = romanDigits.find(([, value]) => value <= number);
  return digit ? digit[0] + roman(number - digit[1]) : '';
}
