import { type AnyNode, Element } from 'domhandler';
import { findFigures } from '../../values/figures.js';
import { rawText, words } from './tree.js';

const switchable = words('a button input option');
const buttonTypes = words('button reset submit');
const textTypes = words('email number search tel text url');
/** These are switched off by where the visitor is, not by what is on offer. */
const pagerLabel =
  /^[\W\d]{0,3}(?:prev|next|back|forward|first|last|zurück|weiter|précédent|suivant|anterior|siguiente)|^[^\p{L}\d]*$/iu;
/** The button of a search, a login or a newsletter. If it comes to say anything else, that is read. */
const stockLabel =
  /^(?:search|suchen?|rechercher|buscar|submit|send|senden|envoyer|go|ok|sign ?(?:up|in)|log ?in|subscribe)$/i;
/** What a camera or a content system puts where nobody has described a picture. */
const fileName = /\.(?:jpe?g|png|gif|webp|svg|avif)\b|screen ?shot|_\d/i;
const serviceFrame =
  /captcha|turnstile|doubleclick|syndication|tagmanager|safeframe|advert|(?<![a-z])(?:ads?|like|tweet|share|follow|chat|comments|player|video|youtube|vimeo)(?![a-z])/i;

/** The words that a picture or an input shows, as far as they may bear on an offer. */
export function wordsOn({ name, attribs }: Element): string {
  const { alt = '', value = '', placeholder = '', readonly, disabled } = attribs;
  const type = name === 'img' ? 'image' : (attribs.type?.toLowerCase() ?? 'text');
  if (type === 'image') return name === 'input' || (hasFigure(alt) && !fileName.test(alt)) ? alt : '';
  if (buttonTypes.has(type)) return stockLabel.test(value.trim()) ? '' : value;
  if (!textTypes.has(type)) return '';
  // What is there to be typed over is often today's date, or a trap for bots.
  if (readonly !== undefined || disabled !== undefined) return value || placeholder;
  return [value, placeholder].find((text) => hasFigure(text, ['amount', 'percentage'])) ?? '';
}

export function isSwitchedOff(element: Element): boolean {
  const { name, attribs } = element;
  const isOff = attribs['aria-disabled'] === 'true' || (attribs.disabled !== undefined && switchable.has(name));
  if (!isOff) return false;
  // A box that is ticked and cannot be unticked was never a choice.
  if (name === 'input' && !buttonTypes.has(attribs.type ?? ''))
    return /^(?:radio|checkbox)$/.test(attribs.type ?? '') && attribs.checked === undefined;
  const label = (name === 'input' ? (attribs.value ?? '') : labelOf(element)).trim();
  const isPrompt = name === 'option' && attribs.value === '';
  return !isPrompt && !pagerLabel.test(label) && !stockLabel.test(label);
}

/** Whether a frame is there for the visitor, and holds words: not a counter, a test for bots, an advertisement or a player. */
export function showsContent({ attribs }: Element): boolean {
  const { width, height, style = '', src = '', title = '' } = attribs;
  const isSpeck =
    [width, height].some((size) => /^[01](?:px)?$/.test(size ?? '')) ||
    /(?:^|[; ])(?:width|height): ?[01](?:px)? ?(?:;|$)/.test(style);
  return !isSpeck && !serviceFrame.test(`${src} ${title}`);
}

function hasFigure(text: string, kinds?: string[]): boolean {
  return /\d/.test(text) && findFigures(text).some(({ kind }) => kinds?.includes(kind) ?? true);
}

function labelOf(node: AnyNode): string {
  return node instanceof Element ? (node.name === 'svg' ? '' : node.children.map(labelOf).join('')) : rawText(node);
}
