import type { Document } from 'domhandler';
import { Tokenizer } from 'htmlparser2';
import { clip } from '../../../core/words.js';
import { parseXml } from '../../html/parse.js';
import { CannotRead } from '../../unreadable.js';

export interface Xml {
  document: Document;
  /** What the DOCTYPE declares between its brackets. Entities are never expanded, so this is kept as text. */
  declarations: string;
}

/** The parser repairs what it can, and would take half a feed for a whole one. This does not. */
export function parseWholeXml(source: string): Xml {
  const prolog = source.slice(0, source.search(/<[^?!]/));
  const declared = /<!DOCTYPE[^[>]*(\[)?/.exec(prolog);
  const doctype = declared?.[1] ? declared : null;
  const start = doctype ? doctype.index + doctype[0].length : 0;
  const subset = doctype && /\]\s*>/.exec(source.slice(start));
  const rest = subset ? source.slice(start + subset.index + subset[0].length) : source;

  const fault = faultOf(rest);
  if (fault !== null)
    throw new CannotRead('malformed', `The XML is broken: ${fault}. If that lasts, ask its publisher.`);
  return { document: parseXml(rest), declarations: subset ? source.slice(start, start + subset.index) : '' };
}

function faultOf(source: string): string | null {
  const open: string[] = [];
  const faults: string[] = [];
  let tags = 0;
  const ignore = (): void => undefined;
  const tokenizer = new Tokenizer(
    { xmlMode: true, decodeEntities: false },
    {
      onopentagname(start, end) {
        open.push(source.slice(start, end));
        tags++;
      },
      onselfclosingtag: () => open.pop(),
      onclosetag(start, end) {
        const [name, expected] = [source.slice(start, end), open.pop()];
        if (name === expected) return;
        faults.push(expected ? `<${clip(expected, 40)}> is never closed` : `</${clip(name, 40)}> closes nothing`);
        tokenizer.pause();
      },
      onattribdata: ignore,
      onattribend: ignore,
      onattribentity: ignore,
      onattribname: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
      ontext: ignore,
      ontextentity: ignore,
    },
  );
  tokenizer.write(source);
  const unclosed = open.at(-1);
  if (tags === 0) return 'it has no element';
  return faults[0] ?? (unclosed === undefined ? null : `it ends in the middle of <${clip(unclosed, 40)}>`);
}
