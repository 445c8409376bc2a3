import type { Failure } from '../core/outcome.js';
import type { Reading } from '../core/reading.js';
import type { Rule } from '../core/rule.js';
import { clip } from '../core/words.js';
import { fold, reported } from '../read/wrong-page/phrases.js';

// The ways in which a site says that an offer is gone, and still answers 200.

const INDEX_FILE = /^(?:index|home(?:page)?|default)(?:\.\w+)?$/;
/** On sites that serve every page from one address, these choose it. */
const PAGE_PARAMETER = /^(?:p|q|page|post|node|route|view|title|article|product|offer|(?:\w+_|p)?id)$/i;
/** Editions of a site that are named for their market, and are no language's code. */
const MARKETS = ['us', 'gb', 'au', 'nz', 'at', 'dk', 'jp', 'cn', 'mx', 'in', 'int', 'intl', 'global'];

/** Room for an apology and a pointer to other offers, and for little else. */
const MAX_ENDED_NOTICE = 600;
const ENDED = new RegExp(
  [
    /(?:offer|promotion|deal|campaign|sale)\b.{0,40}? (?:(?:has|have|is) (?:now |already )?(?:ended|expired|finished|closed|over\b)|is no longer (?:available|valid|active|running))|^(?:offer|promotion|deal) (?:ended|expired)\W*$/,
    /(?:angebot|aktion)\b.{0,40}? ist (?:leider |bereits )*(?:beendet|abgelaufen|vorbei|nicht mehr (?:verfugbar|gultig))/,
    /(?:offre|promotion)\b.{0,40}? (?:est (?:desormais )?(?:terminee|expiree)|a (?:expire|pris fin)|n'est plus (?:disponible|valable))/,
    /(?:oferta|promocion|promocao)\b.{0,40}? (?:ha (?:finalizado|terminado|caducado)|(?:ya no|ja nao) esta dispon|terminou|expirou)/,
    /(?:offerta|promozione)\b.{0,40}? (?:e (?:terminata|scaduta)|non e piu (?:disponibile|valida))/,
    /(?:aanbieding|actie)\b.{0,40}? is (?:helaas )?(?:afgelopen|verlopen|niet meer (?:beschikbaar|geldig))/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** “Once the offer has ended, …”, “no longer valid on Sundays”, and a question. */
const QUALIFIED = /\b(?:once|after|until)\b|no longer \w+ (?:on|at|for|to|in|by|via|with)\b|\?$/;

const languages = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

/** The failure, if the address of a particular page has led to the site's front page: so sites say that it is gone. */
export function frontPageFailure(asked: string, reached: string): Failure | null {
  if (!isFrontPage(new URL(reached)) || isFrontPage(new URL(asked))) return null;
  const message = `The address redirects to the site’s front page, ${clip(reached, 200)}. Has it moved, or has the offer ended?`;
  return { outcome: 'unreadable', reason: 'wrong_page', message };
}

/** `/`, `/index.html`, or the same of one edition: `/en/`, `/de-ch`, `/us/en/home`. */
export function isFrontPage({ pathname, searchParams }: URL): boolean {
  if ([...searchParams.keys()].some((name) => PAGE_PARAMETER.test(name))) return false;
  const segments = pathname.toLowerCase().split('/').filter(Boolean);
  if (INDEX_FILE.test(segments.at(-1) ?? '')) segments.pop();
  const codes = segments.flatMap((segment) => segment.replace(/\.html?$/, '').split(/[-_]/));
  if (codes.length === 0) return true;
  const isCode = (code: string): boolean => code.length === 2 || MARKETS.includes(code);
  // Below a language, two letters may as well name a product: `/en/tv`.
  const named = segments.length === 1 ? codes.slice(0, 1) : codes.slice(-1);
  return codes.length <= 3 && codes.every(isCode) && named.every(isEdition);
}

function isEdition(code: string): boolean {
  return MARKETS.includes(code) || (/^[a-z]{2}$/.test(code) && languages.of(code) !== undefined);
}

/** The reading, unless the page says only that the offer has ended. To watch such a notice, make it an anchor. */
export function unlessEnded(reading: Reading, { watch, anchors }: Rule): Reading {
  const { text } = reading;
  if (watch === 'sentinels' || watch === 'json' || text.length > MAX_ENDED_NOTICE) return reading;
  if (reading.outcome === 'unreadable' && reading.reason !== 'too_short') return reading;
  const hasTerms = /\p{Sc}|\d ?%|\b(?:EUR|USD|GBP|CHF)\b/u.test(text);
  if (hasTerms || !text.split('\n', 3).some(saysEnded) || anchors.some(saysEnded)) return reading;
  return {
    outcome: 'unreadable',
    reason: 'wrong_page',
    message: 'The page seems to say only that the offer has ended.',
    text,
  };
}

function saysEnded(line: string): boolean {
  return fold(line)
    .split(/(?<=[.!?]) /)
    .some((sentence) => ENDED.test(sentence) && !reported.test(sentence) && !QUALIFIED.test(sentence));
}
