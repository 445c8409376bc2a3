import type { Raw, Refresh } from '../../core/reading.js';
import { decodeMarkup } from '../decode.js';
import { formatOf } from '../formats.js';
import { orUnreadable } from '../unreadable.js';
import { parsePage } from './page.js';
import { walk } from './tree.js';

/** The `<meta>` refreshes that a browser with scripts would obey. */
export async function refreshesOf(raw: Raw): Promise<Refresh[]> {
  if (formatOf(raw) !== 'html') return [];
  const refreshes: Refresh[] = [];
  // A page that cannot be parsed has none, and its reading says why.
  await orUnreadable(() => {
    const { document, base } = parsePage(decodeMarkup(raw), raw.url);
    walk(document, ({ name, attribs: { 'http-equiv': pragma, content } }) => {
      if (name === 'meta' && pragma?.trim().toLowerCase() === 'refresh' && content) refreshes.push({ content, base });
      return name !== 'noscript' && name !== 'template';
    });
  });
  return refreshes;
}
