// The measure of ../shared/tools/score-pages.mjs, for use in process: that tool starts the command a hundred times.

export const letters = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');

/** The share of a Markdown reference, taken in runs of 12 to 40 letters, that stands in a text. */
export function shareKept(reference: string, text: string) {
  const destination = String.raw`\((?:\\.|[^)\\])*\)`;
  const pieces = reference
    .replace(new RegExp(String.raw`!\[[^\]]*\]${destination}`, 'g'), '\n')
    .replace(new RegExp(String.raw`\]${destination}`, 'g'), '\n')
    .split(/<[^>\n]+>|[\n|]/);
  const haystack = letters(text);
  let [kept, all, position] = [0, 0, 0];
  for (const piece of pieces) {
    const withoutMarker = piece.replace(/^[\s>*-]*(?:\d+\\?\.\s+)*/, '');
    for (const run of letters(withoutMarker).match(/.{1,40}/gu) ?? []) {
      if (run.length < 12) continue;
      all += run.length;
      // The next run usually follows the last, which saves searching from the start.
      const next = haystack.indexOf(run, position);
      if (next >= 0) position = next;
      if (next >= 0 || haystack.includes(run)) kept += run.length;
    }
  }
  return kept / all;
}
