import type { Item } from '../../core/reading.js';
import { withoutCredentials } from '../html/links.js';

/** Within a web address, a comma or a semicolon separates only if a space or another address follows. */
const ADDRESS = /(?<![^\s,;|(<"])(https?:\/\/(?:(?![,;|](?:\s|$|https?:\/\/))[^\s<>"])+)/i;

/**
 * The items whose key no cell cites. A cell may hold several keys, on lines of their own or with `;` between them;
 * a key of several parts needs all of them, in their order. Nothing is matched in part or in another letter case,
 * since a key that is taken for reviewed is never shown to anybody.
 */
export function uncited(items: Item[], cells: string[]): Item[] {
  const keys = items.map(({ parts }) => parts.flatMap(piecesOf));
  const lengths = new Set(keys.map((pieces) => pieces.length));
  const cited = new Set<string>();
  for (const cell of cells) {
    // People paste addresses with the spaces that a browser shows.
    if (/^\s*https?:\/\/[^\n]+$/i.test(cell)) cited.add(canonicalAddress(cell.trim()));
    const pieces = piecesOf(cell);
    for (const length of lengths) {
      for (let at = 0; at + length <= pieces.length; at++) cited.add(pieces.slice(at, at + length).join('\n'));
    }
  }
  cited.delete('');
  return items.filter((_, at) => !cited.has(keys[at]?.join('\n') ?? ''));
}

/** Of keys that stand alone, those that no item has. */
export function citingNothing(keys: string[], items: Item[]): string[] {
  const listed = new Set(items.map(({ parts }) => parts.flatMap(piecesOf).join('\n')));
  return keys.filter((key) => !listed.has(piecesOf(key).join('\n')) && !listed.has(canonicalAddress(key.trim())));
}

function piecesOf(text: string): string[] {
  return text
    .normalize('NFC')
    .split(ADDRESS)
    .flatMap((stretch, at) => (at % 2 === 1 ? canonicalAddress(stretch) : stretch.split(/[;|\r\n]/)))
    .map((piece) => piece.replace(/\s+/g, ' ').trim())
    .filter((piece) => piece !== '' && piece !== ',');
}

/** A session or a signature does not count. `é` and `%C3%A9` are one address. `/` and `%2F` are not, and neither are `http` and `https`. */
function canonicalAddress(address: string): string {
  const href = withoutCredentials(URL.parse(address)?.href ?? address);
  try {
    return decodeURI(href.replace(/%[\da-f]{2}/gi, (escape) => escape.toUpperCase()).replaceAll('%25', '%2525'))
      .normalize('NFC')
      .replace(/\s/g, encodeURIComponent);
  } catch {
    return href;
  }
}
