const ARGUMENT = String.raw`\s*("(?:[^"]|"")*"|\$?[A-Z]{1,3}\$?\d+)\s*`;
const HYPERLINK = new RegExp(String.raw`^=?\s*HYPERLINK\(${ARGUMENT}(?:\)$|[,;](?:${ARGUMENT}\)$)?)`, 'i');
const MAX_FORMULA_LENGTH = 8192;

/**
 * Takes a `HYPERLINK("target", "label")` formula apart without evaluating anything. An argument may also be a plain
 * reference such as `B2`, which `textAt` looks up.
 */
export function hyperlinkIn(
  formula: string,
  textAt: (reference: string) => string | undefined = () => undefined,
): { link: string; label: string } | null {
  if (formula.length > MAX_FORMULA_LENGTH) return null;
  const [, target, label] = HYPERLINK.exec(formula) ?? [];
  const valueOf = (argument = '""'): string | undefined =>
    argument.startsWith('"') ? argument.slice(1, -1).replaceAll('""', '"') : textAt(argument.replaceAll('$', ''));
  const link = valueOf(target);
  return link ? { link, label: valueOf(label) || link } : null;
}
