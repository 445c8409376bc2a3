import type { KnownBlock } from '@slack/types';
import { inTextOrder, type Edit } from '../../core/comparison.js';
import { chunks } from '../../core/lists.js';
import { present, rich, say } from '../blocks/text.js';
import { excerpt, IN_FULL } from '../messages/edits.js';

/** A dialog holds 100 blocks and 250 kB. A page stays well inside both, in any script. */
const BLOCKS_A_PAGE = 40;
const JSON_A_PAGE = 40_000;
const CHARACTERS_A_BLOCK = 2500;
const SEGMENTS_A_BLOCK = 60;

/** Every edit in the order of the text, with none of the changed words left out. */
export function redlinePages(edits: Edit[]): KnownBlock[][] {
  const parts = inTextOrder(edits).flatMap(split);
  return paged(present(parts.map((edit) => rich(excerpt([edit], IN_FULL).block))));
}

export function textPages(text: string): KnownBlock[][] {
  return paged(pieces(text).map((piece) => say(piece)));
}

/** An edit that is too long for one block goes on in the next. */
function split(edit: Edit): Edit[] {
  const segments = edit.segments.flatMap(({ kind, text }) =>
    (kind === 'same' ? [text] : pieces(text)).map((piece) => ({ kind, text: piece })),
  );
  const size = segments.length > edit.segments.length ? 2 : SEGMENTS_A_BLOCK;
  return chunks(segments, size).map((part, index) => ({
    ...edit,
    segments: part,
    ...(index > 0 && { kind: 'changed', under: null, wasUnder: undefined }),
  }));
}

/** Cut after a line or a word where there is one. */
function pieces(text: string): string[] {
  return (
    text.match(
      new RegExp(`.{1,${CHARACTERS_A_BLOCK}}(?:$|\\n)|.{1,${CHARACTERS_A_BLOCK}}\\s|.{1,${CHARACTERS_A_BLOCK}}`, 'gsu'),
    ) ?? []
  );
}

function paged(blocks: KnownBlock[]): KnownBlock[][] {
  const pages: KnownBlock[][] = [];
  let size = 0;
  for (const block of blocks) {
    const { length } = JSON.stringify(block);
    const page = pages.at(-1);
    const fits = page !== undefined && page.length < BLOCKS_A_PAGE && size + length <= JSON_A_PAGE;
    if (fits) page.push(block);
    else pages.push([block]);
    size = (fits ? size : 0) + length;
  }
  return pages;
}
