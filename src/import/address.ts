import { Refusal } from '../core/refusal.js';
import { hasScheme, readAddress } from '../core/url.js';
import { clip } from '../core/words.js';
import type { Cell } from '../read/files/table.js';

const MAX_QUOTED_LENGTH = 80;

/** At the address of a PDF, a web page is a failure and no first version. */
export function defaultKind(address: string): 'pdf' | 'auto' {
  return /\.pdf$/i.test(URL.parse(address)?.pathname ?? '') ? 'pdf' : 'auto';
}

/** The address that an entry is to be watched at. Lists are often older than their sites' certificates. */
export function importedAddress(written: string): { url: string; notes: string[] } {
  if (written.trim() === '') throw new Refusal('invalid', 'The address is missing.');
  const secure = written.replace(/^(\s*<?)http:\/\/([^/?#]*?)(?::80)?(?=[/?#]|$)/i, '$1https://$2');
  const address = readAddress(secure);
  if ('problem' in address) throw new Refusal('invalid', `${quote(written.trim())} ${address.problem}.`);
  return { ...address, notes: secure === written ? [] : ['Its http:// became https://, since only HTTPS is fetched.'] };
}

/** The address that a cell means. A link counts where the text is only its label. */
export function addressInCell({ text, link }: Cell): { address: string; note?: string } {
  if (link === undefined) return { address: text };
  const bare = (address: string): string => address.replace(/^https?:\/\/|\/$/gi, '').toLowerCase();
  // A spreadsheet links a typed www.example.com to http://, which nobody asked for.
  if (bare(text) === bare(link)) return { address: link.startsWith('https:') ? link : text };
  const writtenOut = hasScheme(text) && !/…|\.\.\./.test(text);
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
