// Writing for spreadsheets, which run a cell that begins like a formula.

const FORMULA_START = /^'*[=+\-@\t\r＝＋－＠]/;
/** Where semicolons separate, a spreadsheet pays no heed to our quotation marks, and begins a cell at these places. */
const INNER_FORMULA = /([;\t\r\n][ "]*)(?=[=+\-@＝＋－＠])/g;

/** A leading apostrophe keeps a cell text. */
export function defused(text: string): string {
  return FORMULA_START.test(text) ? `'${text}` : text;
}

export function undefused(text: string): string {
  return text.startsWith("'") && FORMULA_START.test(text) ? text.slice(1) : text;
}

export function hasInnerFormula(text: string): boolean {
  return text.search(INNER_FORMULA) !== -1;
}

/** For a file that is only read by people: this cannot be undone exactly. */
export function defusedThroughout(text: string): string {
  return defused(text).replace(INNER_FORMULA, "$1'");
}

export function csvOf(rows: string[][]): string {
  const quoted = (cell: string): string => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  // Without the BOM, Excel does not read the file as UTF-8.
  return `\ufeff${rows.map((cells) => `${cells.map(quoted).join(',')}\n`).join('')}`;
}
