const BETWEEN_CLAUSES = /[.,;!?] | (?:with|plus|and|then|mit|zzgl\.?|und|danach|avec|et|puis|\+) /giu;

/** The part of a line that says one thing, around an offset. */
export function clauseAt(line: string, offset: number): string {
  const ends = [...line.matchAll(BETWEEN_CLAUSES)].map(({ index }) => index);
  return line.slice(
    ends.findLast((end) => end < offset) ?? 0,
    ends.find((end) => end >= offset),
  );
}
