import type { Format } from '../../core/format.js';
import type { Raw, Reading } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import type { Opened } from '../fields.js';
import { guarded } from '../html/guards.js';
import { noMatchMessage, selectArea } from '../html/select.js';
import { finish } from '../text/finish.js';
import { plainLines } from '../text/normalise.js';
import { unreadable } from '../unreadable.js';
import { unlessWrongMarkup } from '../wrong-page/markup.js';
import { markupLines } from './lines.js';
import { openTree, type Tree, wholeText } from './tree.js';

export function readMarkup(raw: Raw, format: Format, rule: Rule): Promise<Opened> {
  return readMarkupTree(openTree(raw, format), rule);
}

export async function readMarkupTree(tree: Tree, rule: Rule): Promise<Opened> {
  const { document, xml, base, page } = tree;
  const { reading, select } = await guarded(await readSelection(tree, rule), document, rule, { xml, base });
  return { reading: unlessWrongMarkup(reading, rule, page), select };
}

async function readSelection(tree: Tree, rule: Rule): Promise<Reading> {
  const { document, xml } = tree;
  const { nodes, removed, unmatched } = await selectArea(document, rule, { xml });
  if (unmatched !== null) return unreadable('no_match', noMatchMessage(unmatched), wholeText(tree));
  return finish([...plainLines(tree.declarations), ...markupLines(nodes, removed, xml)], rule, tree.title);
}
