/** Markup that is safe to send as it is. Only the functions here make it. */
class Markup {
  constructor(readonly source: string) {}
}
export type Html = Markup;

export type Content = Html | string | number | false | null | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === false || content === null || content === undefined) return '';
  if (typeof content === 'object') return content.map(sourceOf).join('');
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template in which whatever is inserted stays text, unless it is `Html` itself. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return new Markup(parts.map((part, index) => part + sourceOf(contents[index])).join(''));
}

/** Attributes that are false or undefined are left out. The names are the caller's own, never outside text. */
export function attributes(values: Record<string, string | number | boolean | undefined>): Html {
  const given = Object.entries(values).filter(([, value]) => value !== false && value !== undefined);
  return new Markup(given.map(([name, value]) => (value === true ? name : `${name}="${sourceOf(value)}"`)).join(' '));
}
