import { type AnyNode, Element } from 'domhandler';
import { unfollowedWarnings } from '../../core/document-words.js';
import { headingFor } from '../../core/documents.js';
import { distinct } from '../../core/lists.js';
import type { Link, Readable } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { addressKey } from '../../core/url.js';
import type { Warning } from '../../core/warning.js';
import { clip } from '../../core/words.js';
import { withoutNoise } from '../text/finish.js';
import { normaliseLine } from '../text/normalise.js';
import { isUnseen, textOf } from './lines.js';
import { linkTarget } from './links.js';
import type { Page } from './page.js';
import { selectNodes } from './select.js';
import { findElement, rawText, walk } from './tree.js';

const FILE = /\.(?:pdf|docx?|xls[xm]?)(?:$|[/&?])/i;
const FILE_TYPE = /pdf|msword|ms-excel|wordprocessing|spreadsheet/i;
/** As a link says what its address does not: “Terms (PDF)”, “Terms, PDF 120 kB”. */
const SAYS_FILE = /[([]PDF\b|\bPDF[,:]? \d/;
const MAX_WORDS_LENGTH = 200;
const MAX_LINKS = 200;

/** The part of the page that a reading was made of. */
interface Watched {
  nodes: AnyNode[];
  removed: ReadonlySet<AnyNode>;
}

/** The reading, with the documents that its text links to and the links that `follow` selects, in the page's order. */
export async function withLinks(
  reading: Readable,
  page: Page,
  { nodes, removed }: Watched,
  rule: Rule,
): Promise<Readable> {
  const { follow = [], unfollow = [] } = rule;
  const selected = new Set<Element>();
  const warnings: Warning[] = [];
  for (const selector of follow.filter((entry) => entry !== 'documents')) {
    const matches = linksIn(await selectNodes(page.document, selector));
    for (const element of matches) selected.add(element);
    const message = `No link matches “${clip(selector, 200)}”, so nothing is followed for it.`;
    if (matches.length === 0) warnings.push({ code: 'documents_unread', about: `(${clip(selector, 200)})`, message });
  }

  const watched = new Set(linksIn(nodes, removed).filter(mayBeFile));
  const elements =
    selected.size === 0 ? watched : linksIn([page.document]).filter((one) => watched.has(one) || selected.has(one));
  const byAddress = new Map<string, Link>();
  const spellings = new Map<string, string[]>();
  for (const element of elements) {
    if (byAddress.size > MAX_LINKS) break;
    const found = await linkOf(element, page, rule);
    if (!found || found.link.address === page.url) continue;
    if (!selected.has(element) && !(found.link.isFile && reading.text.includes(found.shown))) continue;
    const link = toldApart(found.link, spellings);
    const isFollowed = selected.has(element) || follow.includes('documents');
    const ignored = unfollow.includes(link.address) ? 'by_choice' : isFollowed ? null : 'by_default';
    const known = byAddress.get(link.address);
    if (!known || (known.ignored && !ignored)) byAddress.set(link.address, { ...link, ...(ignored && { ignored }) });
  }

  const links = [...byAddress.values()].slice(0, MAX_LINKS);
  warnings.push(...unfollowedWarnings(links));
  if (byAddress.size > MAX_LINKS) {
    const message = `The page links to more than ${MAX_LINKS} documents. The rest are neither listed nor read.`;
    warnings.push({ code: 'documents_unread', about: '(links)', message });
  }
  if (links.length + warnings.length === 0) return reading;
  return { ...reading, links, warnings: [...(reading.warnings ?? []), ...warnings] };
}

/** An address leaves out tokens and versions. Where two links of one page differ in those, they may name two files. */
function toldApart(link: Link, spellings: Map<string, string[]>): Link {
  const written = URL.canParse(link.url) ? addressKey(link.url) : link.url;
  const all = distinct([...(spellings.get(link.address) ?? []), written]);
  spellings.set(link.address, all);
  const number = all.indexOf(written) + 1;
  return number === 1 ? link : { ...link, address: `${link.address}#${number}` };
}

function linksIn(nodes: AnyNode[], removed?: ReadonlySet<AnyNode>): Element[] {
  const links: Element[] = [];
  const visit = (element: Element): boolean => {
    if (removed?.has(element)) return false;
    if (hrefOf(element) !== undefined) links.push(element);
    return !isUnseen(element);
  };
  for (const node of nodes) if (!(node instanceof Element) || visit(node)) walk(node, visit);
  return links;
}

function hrefOf({ name, attribs }: Element): string | undefined {
  if (name === 'a') return attribs.href;
  return name === 'iframe' || name === 'embed' ? attribs.src : name === 'object' ? attribs.data : undefined;
}

/** A quick look, before any address is parsed. */
function mayBeFile(element: Element): boolean {
  return /\.(?:pdf|doc|xls)/i.test(hrefOf(element) ?? '') || saysFile(element);
}

function saysFile(element: Element): boolean {
  const { type = '', download = '' } = element.attribs;
  return FILE_TYPE.test(type) || FILE.test(download) || (element.name === 'a' && SAYS_FILE.test(rawText(element)));
}

/** `shown` is what the text must have if the link is in it. */
async function linkOf(element: Element, { base }: Page, rule: Rule): Promise<{ link: Link; shown: string } | null> {
  const href = hrefOf(element) ?? '';
  const address = linkTarget(href, 'all', base);
  if (address === null || !/^(?:https?:|\/)/.test(address)) return null;
  const url = URL.parse(href, base ?? undefined);
  // Old pages still write http, which is never fetched. The site would only redirect to this.
  if (url) Object.assign(url, { protocol: 'https:', hash: '' });

  const target = linkTarget(href, rule.links, base);
  const written = element.name === 'a' ? textOf(element) : '';
  const words = clip(written || nameOf(element, address), MAX_WORDS_LENGTH);
  const quiet = async (line: string): Promise<string | undefined> =>
    (await withoutNoise([line], { ...rule, keepLines: undefined }))[0];
  const mark = target === null ? undefined : await quiet(`<${target}>`);
  const label = [await quiet(words), mark].filter(Boolean).join(' ');
  const isFile = FILE.test(address.replace(/^https?:\/\/[^/]*/, '')) || saysFile(element);
  return {
    link: { url: url?.href ?? address, address, words, heading: headingFor(label), isFile },
    shown: mark ?? (await quiet(written)) ?? written,
  };
}

/** For a link without words: an icon, or a frame. */
function nameOf(element: Element, address: string): string {
  const { 'aria-label': label, title } = element.attribs;
  const alt = findElement(element, ({ name }) => name === 'img')?.attribs.alt;
  const names = [label, title, alt].map((name) => normaliseLine(name ?? ''));
  return names.find(Boolean) ?? address.replace(/\?.*/, '').split('/').findLast(Boolean) ?? address;
}
