import { entryId } from '../../core/assessment.js';
import { claimName } from '../../core/claim.js';
import { isPageCurrent, mismatchInWords, moveInWords, stillInWords } from '../../core/claim-words.js';
import { distinct, groupBy } from '../../core/lists.js';
import { clip, counted } from '../../core/words.js';
import type { ClaimStatus } from '../../flows/views/claims.js';
import { standingInWords } from '../../present/standing.js';
import { literal } from '../../read/patterns.js';
import { bold, type Inline, italic } from '../blocks/text.js';
import type { Lines } from './source-lines.js';

/** An outdated sentence or value, once however many claims share the page that has it. */
export interface Finding {
  id: string;
  entry: ClaimStatus['outdated'][number];
  claim: ClaimStatus;
  others: number;
}

/** Our own sentences first: nobody finds those without help. */
export function findingsOf(claims: ClaimStatus[]): Finding[] {
  const all = claims.flatMap((claim) => claim.outdated.map((entry) => ({ id: entryId(claim, entry), claim, entry })));
  return [...groupBy(all, ({ id }) => id).values()]
    .flatMap(([first, ...others]) =>
      first ? { ...first, others: distinct([first, ...others].map(({ claim }) => claim.id)).length - 1 } : [],
    )
    .sort((a, b) => Number(a.entry.value !== null) - Number(b.entry.value !== null));
}

/** A claim's name, leading to our page if it has one. */
export function claimLink(claim: ClaimStatus): Inline {
  const text = clip(claimName(claim), 60);
  return claim.page === null ? italic(text) : { type: 'link', url: claim.page, text, style: { italic: true } };
}

export function findingLine({ entry, claim, others }: Finding): Inline[] {
  const { quote, said, value } = entry;
  const figure = new RegExp(`(?<![\\d.,])(${literal(said)})(?![.,]?\\d)`);
  const marked = quote.split(figure).map((part, at) => (at % 2 === 1 ? bold(part) : part));
  return [
    bold(value === null && !isPageCurrent(claim) ? 'We last said' : `We${stillInWords(entry)} say`),
    value === null ? ' on our page for ' : ` as ${value} of `,
    claimLink(claim),
    others > 0 && ` and ${others} more`,
    ': “',
    ...marked,
    `” (${moveInWords(entry)})`,
  ];
}

export function outdatedLines(claims: ClaimStatus[], most: number): Lines {
  return firstOf(
    findingsOf(claims),
    most,
    findingLine,
    (more) => `${counted(more, 'more place states', 'more places state')} a figure that changed.`,
  );
}

export function mismatchLines(claims: ClaimStatus[], most: number): Lines {
  const all = claims.flatMap((claim) =>
    claim.mismatches.map((mismatch) => [claimLink(claim), `: ${mismatchInWords(mismatch, claim)}.`]),
  );
  return firstOf(
    all,
    most,
    (line) => line,
    (more) => `${counted(more, 'more value differs', 'more values differ')}.`,
  );
}

export function standingOfClaims(claims: ClaimStatus[], most: number): Lines {
  const line = (claim: ClaimStatus): Inline[] => ['The claim ', claimLink(claim), ' · ', bold(standingInWords(claim))];
  return firstOf(
    claims,
    most,
    line,
    (more) => `${counted(more, 'more claim stands', 'more claims stand')} otherwise than the source.`,
  );
}

/** The pages of which we cannot say what they state, lest silence be taken for "nothing found". */
export function unreadPageLines(claims: ClaimStatus[], most: number): Lines {
  const unread = claims.filter(({ pageError }) => pageError !== null);
  const pages = [...groupBy(unread, ({ pageState }) => pageState?.url).values()].flatMap(([claim, ...others]) =>
    claim ? { claim, others: others.length } : [],
  );
  const line = ({ claim, others }: (typeof pages)[number]): Inline[] => [
    bold('Not compared: '),
    claimLink(claim),
    others > 0 && ` and ${others} more`,
    `. ${clip(claim.pageError ?? '', 250)}`,
  ];
  return firstOf(pages, most, line, (more) => `${counted(more, 'more page')} of ours could not be compared.`);
}

function firstOf<Item>(
  items: Item[],
  most: number,
  lineOf: (item: Item) => Inline[],
  rest: (count: number) => string,
): Lines {
  return [...items.slice(0, most).map(lineOf), items.length > most && [rest(items.length - most)]];
}
