import { escapeUTF8 } from 'entities';

/** Markup of our own. Whatever else goes into `markup` is text. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | null | undefined | Content[];

// Controls are unseen, and those that turn the direction of writing can make "01" read as "10".
const UNSEEN = /(?![\t\n\r])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.reduce((source, part, index) => source + sourceOf(contents[index - 1]) + part));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (content === false || content === null || content === undefined) return '';
  return escapeUTF8(String(content)).replace(
    UNSEEN,
    (unseen) => `[U+${unseen.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}]`,
  );
}

export const STYLE = new Markup(`
@page { margin: 18mm; }
body { font: 11pt/1.45 Georgia, 'Times New Roman', serif; color: #111; background: #fff; max-width: 52em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
h1 { font-size: 1.7em; margin-bottom: .4em; }
h2 { font-size: 1.25em; margin-top: 2em; border-bottom: 1px solid #111; }
h3 { font-size: 1.05em; margin: 1.6em 0 .2em; }
h2, h3 { break-after: avoid; }
table { width: 100%; border-collapse: collapse; }
th, td { text-align: left; vertical-align: top; padding: .35em .9em .35em 0; border-bottom: 1px solid #ccc; }
tr { break-inside: avoid; }
tbody th, .when { white-space: nowrap; width: 1%; }
code { font: .8em/1.3 ui-monospace, Consolas, monospace; }
small, .place { color: #444; font-size: .85em; }
a { color: inherit; }
blockquote { margin: .3em 0; padding-left: .8em; border-left: 3px solid #bbb; white-space: pre-wrap; unicode-bidi: plaintext; }
.place { margin: .8em 0 0; break-after: avoid; }
del { color: #a00; background: #fde8e8; text-decoration: line-through; }
ins { color: #004a9f; background: #e4effc; text-decoration: underline double; }
del + ins { margin-left: .25em; }
@media print { body { margin: 0; padding: 0; max-width: none; } }
`);
