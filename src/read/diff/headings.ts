const MAX_HEADING_LENGTH = 90;

/** For each place in a text, the nearest line above it that looks like a heading. */
export function headingsAbove(lines: string[]): (string | null)[] {
  let heading: string | null = null;
  return lines.map((line, at) => {
    const above = heading;
    if (isHeading(line, lines[at + 1] ?? '')) heading = line;
    return above;
  });
}

/** Short, not a sentence, a bullet or a table row, and followed by something that is. */
function isHeading(line: string, next: string): boolean {
  return looksLikeTitle(line) && (!looksLikeTitle(next) || /^\d/.test(line));
}

function looksLikeTitle(line: string): boolean {
  return (
    line.length <= MAX_HEADING_LENGTH &&
    /^(?:[\d.)§ ]*[\p{Lu}\p{Lo}¿])/u.test(line) &&
    !/[.,;!。；，]$| \| |:\/\/|: .*\d|\p{Sc}/u.test(line)
  );
}
