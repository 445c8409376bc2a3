import { XPATH_PREFIX } from '../../read/html/select.js';

const CLOSING = new Map(Object.entries({ '[': ']', '(': ')', '"': '"', "'": "'" }));

/** CSS closes whatever is still open where a selector ends, so in a browser `a[href="#top"` works. Our parser is stricter. */
export function closedSelector(selector: string): string {
  if (selector.startsWith(XPATH_PREFIX)) return selector;
  const awaited: string[] = [];
  for (const character of selector.replace(/\\./gs, '')) {
    const last = awaited.at(-1);
    const closing = last === '"' || last === "'" ? undefined : CLOSING.get(character);
    if (character === last) awaited.pop();
    else if (closing) awaited.push(closing);
  }
  return selector + awaited.reverse().join('');
}
