import { Element, Text } from 'domhandler';
import { isUnseen, textOf } from '../html/lines.js';
import { ancestorsOf, blocks, childElements, rawText, walk } from '../html/tree.js';
import { lettersIn, type Sizes } from './sizes.js';

const MAX_VOLATILE_LETTERS = 70;

const unit = String.raw`(?:sec|sek|seg|min|hour|day|week|month|year|stund|tag|woch|monat|jahr|heure|jour|semaine|mois|an|hora|d[ií]a|semana|mes|mês|año|or[ae]|giorn|settiman|uur|dag|wek|maand|jaar)\p{L}{0,5}`;
const span = String.raw`(?:\S+ ){1,4}${unit}`;
const age = String.raw`(?:${span} (?:ago|fa|geleden)|(?:vor|il y a|hace|há) ${span})`;
const lately = String.raw`today|yesterday|this week|heute|gestern|diese woche|aujourd.hui|hier|cette semaine|hoy|ayer|esta semana`;
const updated = String.raw`(?:(?:last|zuletzt|derni[eè]re|[uú]ltim[ao]|laatst) )?(?:updated?|modified|edited|published|posted|aktualisiert|geändert|mise? à jour|a[ck]?tuali[sz]a\p{L}+|aggiorna\p{L}+|bijgewerkt):?`;
const byline = String.raw`(?:(?:written |posted )?by|von|par|por|di|door)(?: [\p{L}.'’-]+){1,3} ?[·•|,–—-] ?`;
const count = String.raw`\d[\d.,]*k?`;
const volatile = new RegExp(
  `^(?:${[
    `(?:${byline})?${updated} ?(?:${age}|${lately})`,
    `(?:${age}|${lately}) ${updated}`,
    String.raw`${count} (?:out of|of|von|sur|de|su|van) ${count} .*(?:helpful|useful|hilfreich|utile?s?|útil|nuttig)`,
    String.raw`${count} (?:people|users|person) found this .*(?:helpful|useful)`,
    String.raw`\D*(?:utile|útil) ?: ${count} (?:sur|de|su) ${count}`,
    String.raw`(?:showing )?\d+ ?(?:[-–]|to) ?\d+ of ${count} (?:results|items|products|entries)`,
    String.raw`${updated} \d{4}-\d\d-\d\d UTC`,
  ].join('|')})\\.?$`,
  'iu',
);
/** What a link tells a screen reader, and no visitor sees. */
const linkHint = /^\s*\(?opens? in (?:a )?new (?:tab|window)\)?\s*$/i;
const bareAge = new RegExp(`^${age}$`, 'iu');
/** A word that all such text has, which spares the other elements a closer look. */
const hint =
  /\b(?:UTC|opens?|results|items|products|entries|ago|vor|il\sy\sa|hace|fa|geleden|helpful|useful|hilfreich|utiles?|nuttig|today|yesterday|week|heute|gestern|woche|aujourd|hier|semaine|hoy|ayer|semana)\b|há\s|útil/i;

/** "Updated 3 days ago" and "12 of 20 found this helpful", which move on while nobody edits the page. */
export function findVolatileText(body: Element, sizes: Sizes): Element[] {
  const found: Element[] = [];
  walk(body, (element) => {
    const total = sizes.total(element);
    if (total === 0) return false;
    // A wrapper is judged by what it wraps, so that no text is laid out once for each level.
    if (total > MAX_VOLATILE_LETTERS || element.children.some((child) => sizes.total(child) === total)) return true;
    const ownText = element.children.some((child) => child instanceof Text && lettersIn(child.data) > 0);
    if (!mayBeVolatile(element)) return false;
    if (isVolatile(element, sizes)) found.push(element);
    else if (ownText) found.push(...childElements(element).filter((part) => linkHint.test(rawText(part))));
    return !ownText && found.at(-1) !== element;
  });
  return found;
}

function mayBeVolatile({ children }: Element): boolean {
  return children.some((child) =>
    child instanceof Text
      ? hint.test(child.data)
      : child instanceof Element && !isUnseen(child) && mayBeVolatile(child),
  );
}

/** An age by itself may be a term, as in a table of refunds, unless it is marked as a point in time. */
function isVolatile(element: Element, sizes: Sizes): boolean {
  const text = textOf(element);
  if (volatile.test(text) || linkHint.test(text)) return true;
  if (element.name !== 'time' || !bareAge.test(text)) return false;
  const line = ancestorsOf(element).find(({ name }) => blocks.has(name));
  return line !== undefined && sizes.total(line) === sizes.total(element);
}
