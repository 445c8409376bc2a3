import type { Document } from 'domhandler';
import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { type Attributes, TreeBuilder } from './tree-builder.js';

/** Elements whose content is not markup, with the search for their end. */
const rawTextEnds = new Map(
  ['script', 'style', 'title', 'textarea', 'xmp'].map((name) => [name, new RegExp(`</${name}[\\s/>]`, 'gi')]),
);

export { parseHtml } from './parse-html.js';

/** Lenient, and with the same limits. Names keep their case and prefix; a DTD's entities are never expanded. */
export function parseXml(source: string): Document {
  return parse(source, new TreeBuilder(), true);
}

function parse(source: string, builder: TreeBuilder, xmlMode: boolean): Document {
  /** What the tokenizer is reading: the source, from the end of the last script or the like. */
  let rest = source;
  let skipTo = 0;
  let tokenizer: Tokenizer;
  let tag = '';
  let attributes: Attributes = {};
  let attribute = '';
  let value = '';

  const nameAt = (start: number, end: number): string =>
    xmlMode ? rest.slice(start, end) : rest.slice(start, end).toLowerCase();
  const ignore = (): void => undefined;

  /** Scripts and styles are half of a page's bytes. One search gets past them far quicker than the tokenizer. */
  const takeRawText = (start: number): void => {
    const search = xmlMode ? undefined : rawTextEnds.get(tag);
    if (!search) return;
    search.lastIndex = start;
    skipTo = search.exec(rest)?.index ?? rest.length;
    const text = rest.slice(start, skipTo);
    if (text !== '') builder.text(tag === 'title' || tag === 'textarea' ? decodeHTML(text) : text);
    tokenizer.pause();
  };

  const callbacks: TokenizerCallbacks = {
    ontext(start, end) {
      // A tag that the end of the input cuts off is reported as text that starts nowhere.
      if (start < 0) return;
      const text = rest.slice(start, end);
      builder.text(text.includes('&') ? decodeHTML(text) : text);
    },
    onopentagname(start, end) {
      tag = nameAt(start, end);
      attributes = {};
    },
    onattribname(start, end) {
      attribute = nameAt(start, end);
      value = '';
    },
    onattribdata(start, end) {
      value = rest.slice(start, end);
    },
    onattribend() {
      attributes[attribute] ??= value.includes('&') ? decodeHTMLAttribute(value) : value;
    },
    onopentagend(end) {
      builder.startTag(tag, attributes, false);
      takeRawText(end + 1);
    },
    onselfclosingtag() {
      builder.startTag(tag, attributes, true);
      // XHTML writes `<script src="…"/>`, and the page that follows is not that script.
      if (!xmlMode && rawTextEnds.has(tag)) builder.endTag(tag);
    },
    onclosetag: (start, end) => builder.endTag(nameAt(start, rest[end - 1] === '/' ? end - 1 : end)),
    oncdata: (start, end, trailing) => builder.cdata(rest.slice(start, end - trailing)),
    onattribentity: ignore,
    ontextentity: ignore,
    oncomment: ignore,
    ondeclaration: ignore,
    onprocessinginstruction: ignore,
    onend: ignore,
  };

  do {
    rest = rest.slice(skipTo);
    skipTo = -1;
    // Entities are decoded above, and only where there are any, which lets the tokenizer leap from tag to tag.
    tokenizer = new Tokenizer({ xmlMode, decodeEntities: false }, callbacks);
    tokenizer.write(rest);
  } while (skipTo >= 0);
  tokenizer.end();
  return builder.finish();
}
