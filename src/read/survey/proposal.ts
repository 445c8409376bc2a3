import type { Reading } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { clip } from '../../core/words.js';
import { minLengthOf } from '../text/finish.js';
import { normaliseLine } from '../text/normalise.js';
import { holdsPhrase } from '../text/phrases.js';
import { wordsWithoutFigures } from './selector.js';

export interface Proposal {
  name: string;
  /** A phrase that stands in the text and has no figure in it, since a changed figure is news and not a wrong page. */
  anchor: string | null;
  /** Given where the text is so short that the default would refuse it, or soon might. */
  minLength?: number;
}

export interface Names {
  title: string | null;
  heading: string | null;
  url: string | null;
}

const MAX_NAME_LENGTH = 80;

export function propose(reading: Reading, rule: Rule, { title, heading, url }: Names): Proposal {
  const isDocument = reading.outcome === 'text' || (reading.reason === 'too_short' && reading.text !== '');
  if (!isDocument) return { name: clip(nameInAddress(url), MAX_NAME_LENGTH), anchor: null };
  // A title that repeats the heading adds the site's name to it. One that does not may be the same on every page.
  const name = (heading === null || holdsPhrase(title ?? '', heading) ? title : heading) ?? nameInAddress(url);
  const { text } = reading;
  const isProse = rule.watch === 'text' || rule.watch === 'pdf';
  const isShort = isProse && rule.minLength === undefined && text.length < 1.5 * minLengthOf(rule);
  return {
    name: clip(name, MAX_NAME_LENGTH),
    anchor: isProse ? anchorIn(text, rule.select.length === 0 ? [heading, title?.split(/ [-–—|·] /)[0]] : []) : null,
    ...(isShort && { minLength: Math.ceil(text.length / 2) }),
  };
}

function anchorIn(text: string, headings: (string | null | undefined)[]): string | null {
  const phrases = [...headings, ...text.split('\n', 3)].map((line) => wordsWithoutFigures(line ?? ''));
  return phrases.find((phrase) => phrase !== null && holdsPhrase(text, phrase)) ?? null;
}

/** `https://www.acme.example/docs/price-list.pdf` gives "acme.example: price list". */
function nameInAddress(address: string | null): string {
  const url = URL.parse(address ?? '');
  if (!url) return 'Untitled';
  const last = new URLSearchParams(`name=${url.pathname.split('/').findLast(Boolean) ?? ''}`).get('name') ?? '';
  const words = normaliseLine(last.replace(/\.\w{2,4}$/, '').replace(/[-_]+/g, ' '));
  return [url.hostname.replace(/^www\./, ''), words].filter(Boolean).join(': ');
}
