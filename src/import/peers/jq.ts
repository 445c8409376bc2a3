const PLAIN_PATH = /^(?:\.[a-z_]\w*|\.?\[\d*\])+$/i;

/** The JSON path for a jq program that only walks down, such as `.plans[].price`; null for any other. */
export function jsonPathOf(program: string): string | null {
  const path = program.trim();
  if (path === '.') return '$';
  return path.length <= 500 && PLAIN_PATH.test(path) ? `$${path.replaceAll('.[', '[').replaceAll('[]', '[*]')}` : null;
}
