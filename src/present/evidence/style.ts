import { Markup } from '../../core/markup.js';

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
