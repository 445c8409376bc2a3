import { headingKey } from '../../read/files/table.js';
import { countIn, entriesIn, intervalIn, languageIn, slackIdIn, timeIn, yesOrNoIn } from './cells.js';

export interface Column {
  /** The key in the source or its rule, and the heading in an export. */
  key: string;
  inRule: boolean;
  /** Several columns may feed one list. */
  isList: boolean;
  /** The keys of the headings that mean this column, the most telling first. */
  headings: string[];
  read(text: string): unknown;
}

type Reader = (text: string) => unknown;

const asWritten: Reader = (text) => text;
const lowerCase: Reader = (text) => text.toLowerCase();
/** A selector or a phrase may hold a comma, so only a line break separates them. */
const lines: Reader = (text) => entriesIn(text, /\n/);
const tags: Reader = (text) => entriesIn(text, /[,;\n]/);

function column(key: string, read: Reader, aliases = ''): Column {
  const headings = [key, ...entriesIn(aliases, /,/)].map(headingKey);
  return { key, inRule: false, isList: read === lines || read === tags, headings, read };
}

function ruleColumn(key: string, read: Reader, aliases = ''): Column {
  return { ...column(key, read, aliases), inRule: true };
}

const URL_ALIASES = `urls, source url, terms url, page url, link, links, hyperlink, web address, address, addresses, uri,
  adresse, lien, enlace, page, web page, website`;

/** In the order of an export. */
export const columns: Column[] = [
  column('id', lowerCase, 'source id, slug'),
  column('url', asWritten, URL_ALIASES),
  column('name', asWritten, 'source name, offer name, title, offer, document, label, titel, nom, titre, nombre'),
  column('partner', asWritten, 'partner name, supplier, vendor, provider, publisher, company, merchant, anbieter'),
  column('tags', tags, 'tag, labels, category, categories'),
  column('owner', slackIdIn, 'responsible, assignee'),
  column('channel', slackIdIn, 'slack channel'),
  column('language', languageIn, 'lang, locale, sprache, langue'),
  column('runbook', asWritten, 'what to update, instructions'),
  column('every', intervalIn, 'interval, check every, check interval, frequency'),
  column('at', timeIn, 'check at, time of day, check time'),
  column('reviewDays', countIn, 'review within, days to review'),
  column('freshDays', countIn),
  column('checkDays', countIn),
  column('approvals', countIn),
  column('paused', yesOrNoIn),
  ruleColumn('watch', lowerCase, 'watch kind, kind'),
  ruleColumn('select', lines, 'selector, selectors, css, css selector'),
  ruleColumn('remove', lines, 'remove selector, remove selectors, exclude'),
  ruleColumn('from', asWritten, 'from phrase'),
  ruleColumn('to', asWritten, 'to phrase'),
  ruleColumn('dropLines', lines, 'drop line'),
  ruleColumn('keepLines', lines, 'keep line'),
  ruleColumn('masks', lines, 'mask'),
  ruleColumn('anchors', lines, 'anchor, anchor phrase, anchor text, must contain'),
  ruleColumn('minLength', countIn, 'minimum length'),
  // The rule's other keys, as a JSON object.
  column('rule', asWritten),
  // These bring a claim with the source, and are never exported.
  column('claim', asWritten, 'claim id'),
  column('ourPage', asWritten, 'our url, our link, our page url, our article, unsere seite, notre page'),
  column(
    'validUntil',
    asWritten,
    'until, valid to, valid through, last day, end date, ends, expires, expiry, expiry date, gültig bis, valable jusqu’au',
  ),
];

export const ALWAYS_EXPORTED = ['id', 'url', 'watch'];

/** Whether these are the very headings of an export, in its order. A table that a person made will differ. */
export function isExportHeader(headings: string[]): boolean {
  const exported = columns
    .map(({ key }) => key)
    .filter((key) => ALWAYS_EXPORTED.includes(key) || headings.includes(key));
  return exported.join() === headings.filter((heading) => heading !== '').join();
}

const byHeading = new Map(columns.flatMap((known) => known.headings.map((heading) => [heading, known] as const)));

/** Also `anchor 2` for a list, and `Offer URL` for the address. */
export function columnFor(heading: string): Column | undefined {
  const known = byHeading.get(heading);
  if (known) return known;
  const numbered = byHeading.get(heading.replace(/\d\d?$/, ''));
  if (numbered?.isList) return numbered;
  return /^url|(url|link)$/.test(heading) && heading.length <= 30 ? byHeading.get('url') : undefined;
}

/** A header names the address, and is the more certain the more other columns it names. */
export function headerScore(headings: string[]): number {
  const named = new Set(headings.map((heading) => columnFor(heading)?.key).filter((key) => key !== undefined));
  return named.has('url') ? named.size : 0;
}
