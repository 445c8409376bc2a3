import type { Document } from 'domhandler';
import type { Raw } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { decodeMarkup } from '../decode.js';
import type { Opened } from '../fields.js';
import { parsePage } from '../html/page.js';
import { rawText, walk } from '../html/tree.js';
import { CannotRead, unreadable } from '../unreadable.js';
import { unlessWrongMarkup } from '../wrong-page/markup.js';
import { type JsonNode, parseJson } from './parse.js';
import { readData } from './read-json.js';
import { members, selectJson } from './select.js';

/** What a rule's JSON paths select in a page's JSON-LD and JSON script blocks. Null if it has none, under `json`. */
export async function readEmbeddedJson(raw: Raw, rule: Rule): Promise<Opened | null> {
  const page = parsePage(decodeMarkup(raw), raw.url);
  const roots = blocksOf(page.document);
  if (roots.length === 0 && rule.watch === 'json') return null;
  const starts = [...new Set(roots.flatMap(entitiesOf))];
  const select = (path: string): JsonNode[] => [...new Set(starts.flatMap((start) => selectJson(start, path)))];
  const opened: Opened =
    roots.length > 0
      ? await readData({ roots, select, title: page.title }, { ...rule, minLength: rule.minLength ?? 1 })
      : { reading: unreadable('no_match', NO_BLOCKS) };
  // The data vouches for a page that is otherwise empty, and an error page has the site's own data too.
  return { ...opened, reading: unlessWrongMarkup(opened.reading, rule, page) };
}

const WRAPPER = /^(?:\/\/ ?)?<!(?:--|\[CDATA\[)|(?:(?:\/\/ ?)?(?:--|\]\])>|;)$/g;
const NO_BLOCKS =
  'The page has no valid JSON-LD or JSON script block, so a JSON path cannot match. Look at it, and correct the rule.';

function blocksOf(document: Document): JsonNode[] {
  const blocks: JsonNode[] = [];
  walk(document, (element) => {
    if (element.name !== 'script' || !/[/+]json\s*(?:;|$)/i.test(element.attribs.type ?? '')) return true;
    try {
      // Templates leave line ends inside strings, and wrap the data as they would a script.
      blocks.push(
        parseJson(
          rawText(element)
            .replace(/[\t\n\r]/g, ' ')
            .trim()
            .replace(WRAPPER, ''),
        ),
      );
    } catch (error) {
      // One broken block does not hide the others.
      if (!(error instanceof CannotRead && error.reason === 'malformed')) throw error;
    }
    return false;
  });
  return blocks;
}

/** JSON-LD lists its things in a block, an array or a `@graph` alike, so a path may start at any of them. */
function entitiesOf(block: JsonNode): JsonNode[] {
  const graphs = members(block).flatMap((member) => member.children?.get('@graph') ?? []);
  return [block, ...members(block), ...graphs.flatMap(members)];
}
