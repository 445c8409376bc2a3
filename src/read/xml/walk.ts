import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Parser } from 'htmlparser2';
import { clip } from '../../core/words.js';

export interface XmlHandler {
  open(name: string, attributes: Record<string, string>): void;
  close(name: string): void;
  text(data: string, isCdata: boolean): void;
}

/**
 * Goes through XML, however untidy, and gives its first fault or null. Names keep their case and prefix. HTML's
 * entities are known, since feeds use them; those of a DTD are never expanded.
 */
export function walkXml(source: string, handler: XmlHandler): string | null {
  let fault: string | null = null;
  let [isCdata, hasEnded, lastOpenTag] = [false, false, -1];
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        for (const [key, value] of Object.entries(attributes)) {
          if (value.includes('&')) attributes[key] = decodeHTMLAttribute(value);
        }
        lastOpenTag = parser.endIndex;
        handler.open(name, attributes);
      },
      onclosetag(name, isImplied) {
        if (hasEnded) fault ??= `it ends in the middle of <${clip(name, 40)}>`;
        else if (isImplied && parser.endIndex !== lastOpenTag) fault ??= `<${clip(name, 40)}> is never closed`;
        handler.close(name);
      },
      ontext: (text) => handler.text(isCdata || !text.includes('&') ? text : decodeHTML(text), isCdata),
      oncdatastart: () => (isCdata = true),
      oncdataend: () => (isCdata = false),
    },
    { xmlMode: true, decodeEntities: false },
  );
  parser.write(source);
  hasEnded = true;
  parser.end();
  return lastOpenTag < 0 ? 'it has no element' : fault;
}
