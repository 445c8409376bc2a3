// What is said of a figure may go on past a full stop, and past the end of a line.
import { SENTENCE_ENDS, type Token, tokenize } from './tokens.js';
import type { Line } from './words.js';

/** Those that a capital may follow, as in `incl. VAT`. */
const ABBREVIATION = /^(?:\p{L}|incl|excl|inkl|exkl|zzgl|mwst|mtl|max|min)$/iu;

export const endsSentence = ({ text }: Token): boolean => SENTENCE_ENDS.has(text);

/** These tokens of a line, less the stops that end no sentence. The `a` of `p.a.` keeps its stop, as it is no article. */
export function withoutInnerStops(tokens: Token[], from: number, to: number): Token[] {
  const start = Math.max(0, from);
  return tokens.slice(start, to).flatMap((token, offset) => {
    const [previous, next] = [tokens[start + offset - 1], tokens[start + offset + 1]];
    if (token.text === '.' && next) {
      const goesOn = next.start === token.end || (next.kind !== 'sign' && !/^[\p{Lu}\p{Lo}]/u.test(next.text));
      return goesOn || ABBREVIATION.test(previous?.text ?? '') ? [] : token;
    }
    const isJoined = token.kind === 'word' && previous?.text === '.' && previous.end === token.start;
    return isJoined ? { ...token, text: `.${token.text}` } : token;
  });
}

/** The tokens of a line, between those of the lines from and into which its sentences run, as in a PDF. */
export function unwrapped({ index, tokens }: Line, lines: string[]): Token[] {
  const runsInto = (at: number): boolean =>
    /[^.!?;|]$/.test(lines[at - 1] ?? '') && /^\p{Ll}[^|]*$/u.test(lines[at] ?? '');
  return [
    ...(runsInto(index) ? tokenize(lines[index - 1] ?? '') : []),
    ...tokens,
    ...(runsInto(index + 1) ? tokenize(lines[index + 1] ?? '') : []),
  ];
}
