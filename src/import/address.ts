import { urlProblem, withScheme } from '../core/url.js';
import { clip } from '../core/words.js';
import type { Cell } from '../read/files/table.js';

const HOST_FIRST = /^(?:[\p{L}\p{N}-]{1,63}\.){1,10}\p{L}[\p{L}\p{N}-]{1,62}(?:[/:?#]|$)/u;
const SCHEME_FIRST = /^(?:[a-z]{2,10}:)?\/\/\S/i;
/** A space is part of an address only in the name of a file, as in `/Price list.pdf`. */
const SPACED_FILE_NAME = /^[^\s/]*(?:\/\/[^\s/]+)?\/(?!.*(?:\/\/|www\.))[^\n\t]*\.(?:pdf|html?|docx?|xlsx?|txt)$/i;
const MAX_QUOTED_LENGTH = 80;

export function looksLikeAddress(text: string): boolean {
  return SCHEME_FIRST.test(text) || HOST_FIRST.test(text);
}

export function isPdfAddress(address: string): boolean {
  return URL.canParse(address) && /\.pdf$/i.test(new URL(address).pathname);
}

/** An address as people type it, completed; or what is wrong with it. */
export function readAddress(typed: string): { url: string } | { problem: string } {
  const text = typed.trim().replace(/^<(.*)>$/, '$1');
  if (text === '') return { problem: 'The address is missing.' };
  const url = withScheme(text);
  const problem = looksLikeAddress(text) ? (urlProblem(url) ?? spacingProblem(text)) : urlProblem('');
  return problem === null ? { url } : { problem: `${quote(text)} ${problem}.` };
}

/** The address that a cell means. A link counts where the text is only its label. */
export function addressInCell({ text, link }: Cell): { address: string; note?: string } {
  if (link === undefined) return { address: text };
  const bare = (address: string): string => address.replace(/^https?:\/\/|\/$/gi, '').toLowerCase();
  // A spreadsheet links a typed www.example.com to http://, which nobody asked for.
  if (bare(text) === bare(link)) return { address: link.startsWith('https:') ? link : text };
  const writtenOut = SCHEME_FIRST.test(text) && !/…|\.\.\./.test(text);
  if (!writtenOut) return { address: link };
  // Typing over a link leaves the old target behind, unseen.
  return {
    address: text,
    note: `The cell shows one address and links to another, ${quote(link)}. The one shown is used.`,
  };
}

/** Outside text for a message: short, on one line, and without the password of an address. */
export function quote(text: string): string {
  const line = text
    .slice(0, 2000)
    .replace(/(?<![^\s/])[^\s/]+@/g, '…@')
    .replace(/[\s\p{Cc}]+/gu, ' ');
  return `“${clip(line, MAX_QUOTED_LENGTH).toWellFormed()}”`;
}

function spacingProblem(text: string): string | null {
  return /\s/.test(text) && !SPACED_FILE_NAME.test(text)
    ? 'must be one address and nothing else (write a space in it as %20)'
    : null;
}
