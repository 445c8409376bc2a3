import type { Calendar } from './calendar.js';
import { type FailedDocument, type LinkedDocument, MAX_DOCUMENT_BYTES, MAX_DOCUMENTS } from './documents.js';
import { groupBy } from './lists.js';
import type { Link } from './reading.js';
import { MB } from './size.js';
import type { Fix, Warning } from './warning.js';
import { clip, counted, someOf, when } from './words.js';

export const LIMIT_IN_WORDS = `${MAX_DOCUMENTS} documents or ${MAX_DOCUMENT_BYTES / MB} MB for one source`;

export function titleOf({ words }: Pick<Link, 'words'>): string {
  return `“${clip(words, 50)}”`;
}

export function allowing(host: string): Fix {
  return { label: `Allow ${host}`, rule: { hosts: [host] } };
}

/** For the links of a text that its rule says nothing of. */
export function unfollowedWarnings(links: Link[]): Warning[] {
  const unread = links.filter(({ ignored }) => ignored === 'by_default');
  if (unread.length === 0) return [];
  const message = `The text links to ${counted(unread.length, 'document')} that this source does not follow: ${listed(unread)}.`;
  return [{ code: 'documents_unread', message, fix: { label: 'Follow documents', rule: { follow: ['documents'] } } }];
}

/** For the links that the rule follows, and that were not asked for. */
export function unaskedWarnings(documents: LinkedDocument[]): Warning[] {
  const unread = (why: LinkedDocument['unasked']): Link[] => documents.filter(({ unasked }) => unasked === why);
  const byHost = [...groupBy(unread('host'), ({ url }) => new URL(url).hostname)].map(([host, links]): Warning => ({
    code: 'documents_unread',
    about: host,
    message: `Nobody has allowed the host ${host}, so this is not read: ${listed(links)}.`,
    fix: allowing(host),
  }));
  const beyond = unread('limit');
  const message = `Beyond the limit of ${LIMIT_IN_WORDS}, and not read: ${listed(beyond)}.`;
  return beyond.length === 0 ? byHost : [...byHost, { code: 'documents_unread', about: '(limit)', message }];
}

/** Names the first in full. With a calendar, it also says of when the text is that stands in for it. */
export function failuresInWords([first, ...others]: FailedDocument[], calendar?: Calendar): string | null {
  if (!first) return null;
  const kept = ({ copy, keptFrom, readAt }: FailedDocument): string =>
    calendar && copy
      ? ` (${keptFrom === undefined ? 'its text of' : 'the text that another address gave on'} ${when(readAt, calendar)} is kept)`
      : '';
  const more = others.map((other) => titleOf(other) + kept(other));
  return [
    `The document ${titleOf(first)} cannot be read${kept(first)}.`,
    first.failure.message,
    ...(more.length > 0 ? [`Nor can ${more.join(', ')}.`] : []),
  ].join(' ');
}

function listed(links: Link[]): string {
  return someOf(links.map(titleOf), 5);
}
