import { looksLikeAddress } from '../core/url.js';
import { quote } from './address.js';
import type { Found } from './types.js';

export interface Line {
  where: string;
  text: string;
}

/** The lines of a text file, without the bullets, quotation marks and empty cells that lists come with. */
export function linesOf(text: string): Line[] {
  return text.split(/\r{0,2}\n|\r/).flatMap((line, index) => {
    const bare = line
      .trim()
      .replace(/^(?:[-*•]|\d{1,5}[.)])\s+|^[,;\s]+|(?<![,;\s])[,;\s]+$/g, '')
      .replace(/^"(.*)"$/, '$1');
    return bare === '' || /^(#|sep=)/.test(bare) ? [] : [{ where: `line ${index + 1}`, text: bare }];
  });
}

/** A plain list of addresses, or null if the lines are something else. */
export function readList(lines: Line[]): Found | null {
  const addresses = lines.filter(({ text }) => looksLikeAddress(text));
  if (addresses.length === 0 || addresses.length * 2 < lines.length) return null;
  // A separator on every line is a table that lacks its header. In a query it is just part of the address.
  if (addresses.every(({ text }) => /^[^?=]*[,;\t|]/.test(text))) return null;

  const [first] = lines;
  const title = first && !/\/\/|\w\.\w/.test(first.text) ? first : undefined;
  return {
    format: 'list of addresses',
    drafts: lines
      .filter((line) => line !== title)
      .map(({ where, text }) => ({ where, input: { url: text }, notes: [] })),
    notes: title ? [`Taken for a title: ${title.where}, ${quote(title.text)}.`] : [],
  };
}
