import { type Content, html, type Html } from '../html.js';

/** The frame that sites put around their terms: a menu, a footer and a cookie banner. */
export function sitePage(owner: string, title: string, content: Content): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        <style>
          body {
            margin: 0;
            font:
              16px/1.55 system-ui,
              sans-serif;
            color: #22303c;
          }
          header,
          footer,
          main,
          #cookie-banner {
            padding: 16px max(20px, 50vw - 340px);
          }
          header {
            display: flex;
            flex-wrap: wrap;
            gap: 8px 24px;
            background: #0d4f5c;
            color: white;
          }
          nav a {
            margin-right: 12px;
            color: inherit;
          }
          td,
          th {
            padding: 6px 20px 6px 0;
            border-bottom: 1px solid #d8dee4;
            text-align: left;
          }
          footer,
          .footnote {
            font-size: 14px;
            color: #5b6770;
          }
          #cookie-banner {
            position: sticky;
            bottom: 0;
            background: #fff4d6;
          }
        </style>
      </head>
      <body>
        <header>
          <strong>${owner}</strong>
          <nav>
            <a href="/">Home</a> <a href="/offers">Offers</a> <a href="/help">Help</a> <a href="/account">My account</a>
          </nav>
        </header>
        <main>${content}</main>
        <footer>
          <nav><a href="/about">About us</a> <a href="/privacy">Privacy</a> <a href="/jobs">Jobs</a></nav>
          <p>© ${owner}, an invented name. Sample data.</p>
        </footer>
        <div id="cookie-banner" role="dialog" aria-label="Cookie consent">
          We use cookies to improve your experience. <button>Accept all</button> <button>Manage cookies</button>
        </div>
      </body>
    </html>`.source;
}

const kindOf = (line: string): 'item' | 'row' | 'other' =>
  line.startsWith('- ') ? 'item' : line.includes(' | ') ? 'row' : 'other';

function paragraph(line: string): Content {
  if (line.startsWith('# ')) return html`<h1>${line.slice(2)}</h1>`;
  if (line.startsWith('## ')) return html`<h2>${line.slice(3)}</h2>`;
  if (line.startsWith('* ')) return html`<p class="footnote">${line}</p>`;
  const [, words, address] = /^\[(.+)\]\((https:\S+)\)$/.exec(line) ?? [];
  if (words && address) return html`<p><a href="${address}">${words}</a></p>`;
  return line && html`<p>${line}</p>`;
}

function table([head = [], ...body]: string[][]): Html {
  const row = (cells: Html[]): Html =>
    html`<tr>
      ${cells}
    </tr>`;
  return html`<table>
    <thead>
      ${row(head.map((cell) => html`<th>${cell}</th>`))}
    </thead>
    <tbody>
      ${body.map((cells) => row(cells.map((cell) => html`<td>${cell}</td>`)))}
    </tbody>
  </table>`;
}

/** The tables of a sample's text, as its script gets them. */
export const tablesOf = (text: string): string => html`${article(linesOf(text, true))}`.source;

/** The text without its tables, and a script that fetches them from the address. */
export function articleWithScript(text: string, address: string): Html {
  return html`${article(linesOf(text, false))}
    <div id="tables" data-from="${address}">Loading…</div>
    <script>
      const tables = document.getElementById('tables');
      fetch(tables.dataset.from)
        .then((answer) => answer.text())
        .then((markup) => (tables.innerHTML = markup));
    </script>`;
}

const linesOf = (text: string, rows: boolean): string =>
  text
    .split('\n')
    .filter((line) => (kindOf(line) === 'row') === rows)
    .join('\n');

/** Lays out the text of a sample. */
export function article(text: string): Content {
  const runs: { kind: string; lines: string[] }[] = [];
  for (const line of text.split('\n').map((each) => each.trim())) {
    const last = runs.at(-1);
    if (last?.kind === kindOf(line)) last.lines.push(line);
    else runs.push({ kind: kindOf(line), lines: [line] });
  }
  return runs.map(({ kind, lines }) => {
    if (kind === 'item')
      return html`<ul>
        ${lines.map((line) => html`<li>${line.slice(2)}</li>`)}
      </ul>`;
    return kind === 'row' ? table(lines.map((line) => line.split(' | '))) : lines.map(paragraph);
  });
}
