/**
 * One spelling for a path, so that a pattern and an address compare equal however each was escaped
 * (RFC 9309, 2.2.2). Takes one character for each byte and gives printable ASCII.
 */
export function canonicalPath(bytes: string): string {
  return bytes.replace(/%[\da-f]{2}|[^\w.~!$&()*+,;=:@/?-]/gi, (found) => {
    if (found.length === 1) return `%${found.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
    const character = String.fromCharCode(parseInt(found.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : found.toUpperCase();
  });
}
