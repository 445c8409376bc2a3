// “In Germany the fee is €5” has not risen by becoming “In Austria the fee is €8”.
import type { PlacedLine } from './counterparts.js';
import { endsSentence, withoutInnerStops } from './sentences.js';
import { hasUnit, isConjunction, isFiller, isYear, type Token, upTo } from './tokens.js';

const MAX_REACH = 40;
/** A sentence of so few tokens, like `Gold.`, is the label of the next. */
const MAX_LABEL = 3;
const SHARE = /^(?:per|each|apiece|pro|je|jeweils|par|chacun)$/i;
const PRONOUN = /^(?:It|They|This|That|These|Es|Sie|Das|Il|Elle)$/i;

const endsClause = (token: Token): boolean =>
  endsSentence(token) || /^[,，]$/.test(token.text) || isConjunction(token.text);

/** Whether the words that lead up to the figure are others, or those after it: `€2 a month off` is no price. */
export function isReworded(
  [{ unwrapped: before }, from]: [PlacedLine, Token],
  [{ unwrapped: after }, to]: [PlacedLine, Token],
): boolean {
  const [was, is] = [before.indexOf(from), after.indexOf(to)];
  const [oldLead, newLead] = [leadOf(before, was), leadOf(after, is)];
  if (wordsIn(oldLead).join() !== wordsIn(newLead).join()) return true;
  if ((to.kind === 'money' || to.kind === 'percent') && conditionIn(oldLead) !== conditionIn(newLead)) return true;
  const [oldRest, newRest] = [restOf(before, was), restOf(after, is)];
  return (
    wordsIn(oldRest).join() !== wordsIn(newRest).join() ||
    hasOwnShare(oldRest, newRest) ||
    hasOwnShare(newRest, oldRest)
  );
}

/** Who gets a price: “Children under 12 years pay”, “Buy 2 and save”. A period in another clause is a matter of its own. */
function conditionIn(lead: Token[]): string {
  // A range may have a new lower end.
  const words = upTo(({ text }) => text === ',', /^(?:to|bis|[-–])$/.test(lead[0]?.text ?? '') ? lead.slice(2) : lead);
  const clause = upTo(endsClause, words);
  const isCondition = (token: Token): boolean =>
    token.kind === 'number'
      ? !isYear(token)
      : ['duration', 'quantity', 'time'].includes(token.kind) && clause.includes(token);
  return words.flatMap((token) => (isCondition(token) ? token.text : [])).join();
}

/** “€40 each” and “€40 a night per person” are a share of what “€80” and “€80 a night” were for. */
function hasOwnShare(rest: Token[], other: Token[]): boolean {
  const known = new Set(other.map(({ text }) => text.toLowerCase()));
  return rest.some(({ text }, at) => {
    const next = rest[at + 1];
    const share = next?.kind === 'word' && !isConjunction(next.text) ? next.text : text;
    return SHARE.test(text) && !known.has(share.toLowerCase());
  });
}

/** Backwards, to the start of the sentence, or of the one that says what it is about. */
function leadOf(tokens: Token[], at: number): Token[] {
  const near = withoutInnerStops(tokens, at - MAX_REACH, at).reverse();
  const own = upTo(endsSentence, near);
  const previous = near[own.length]?.text === '.' ? upTo(endsSentence, near.slice(own.length + 1)) : [];
  const isLabel = previous.length <= MAX_LABEL && !previous.some(hasUnit);
  return isLabel || PRONOUN.test(own.at(-1)?.text ?? '') ? [...own, ...previous] : own;
}

/** To the end of the sentence and of any that refer back to it, or of the clause if the rest may belong to another figure. */
function restOf(tokens: Token[], at: number): Token[] {
  const near = withoutInnerStops(tokens, at + 1, at + 1 + MAX_REACH);
  const end = near.findIndex(
    (token, n) => endsSentence(token) && !(token.text !== '|' && PRONOUN.test(near[n + 1]?.text ?? '')),
  );
  const rest = end < 0 ? near : near.slice(0, end);
  const clause = upTo(endsClause, rest);
  return rest.slice(clause.length).some(hasUnit) ? clause : rest;
}

function wordsIn(tokens: Token[]): string[] {
  return tokens.flatMap(({ kind, text }) => (kind === 'word' && !isFiller(text) ? text.toLowerCase() : []));
}
