import type { Edit } from '../core/comparison.js';
import { isFigure, tokenize } from './tokens.js';

/** A stretch of an edited line. One that `varies` can be declared noise; the others stand as they are. */
export interface LinePart {
  before: string;
  after: string;
  varies: boolean;
}

const fixed = (text: string): LinePart => ({ before: text, after: text, varies: false });

/** In a changed line, what changed may vary. In a line that came or went, each figure may. */
export function partsOf({ kind, segments }: Edit): LinePart[] {
  const parts: LinePart[] = [];
  if (kind !== 'changed') parts.push(...figuresApart(segments.map(({ text }) => text).join('')));
  else {
    for (const { kind: side, text } of segments) {
      const last = parts.at(-1);
      if (side === 'same') parts.push(fixed(text));
      else if (last?.varies) last[side === 'removed' ? 'before' : 'after'] += text;
      else parts.push({ before: side === 'removed' ? text : '', after: side === 'added' ? text : '', varies: true });
    }
  }
  return joined(kind === 'changed' ? parts.flatMap(pairedFigures) : parts);
}

export function sideOf(parts: LinePart[], side: 'before' | 'after'): string {
  return parts.map((part) => part[side]).join('');
}

function figuresApart(text: string): LinePart[] {
  const parts: LinePart[] = [];
  let at = 0;
  for (const token of tokenize(text).filter(isFigure)) {
    parts.push(fixed(text.slice(at, token.start)), { ...fixed(token.text), varies: true });
    at = token.end;
  }
  return [...parts, fixed(text.slice(at))];
}

/** `€10 12` → `€11 15` is two changes, of which only one may be noise. */
function pairedFigures(part: LinePart): LinePart[] {
  const [left, right] = [figuresApart(part.before), figuresApart(part.after)];
  if (!part.varies || left.length !== right.length || left.length <= 3) return [part];
  return left.map(({ before }, at) => {
    const after = right[at]?.after ?? '';
    return { before, after, varies: before !== after };
  });
}

function joined(parts: LinePart[]): LinePart[] {
  const result: LinePart[] = [];
  for (const part of parts.filter(({ before, after }) => before + after !== '')) {
    const last = result.at(-1);
    if (last && !last.varies && !part.varies) result[result.length - 1] = fixed(last.before + part.before);
    else result.push(part);
  }
  return result;
}
