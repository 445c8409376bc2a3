import type { Reading } from '../../../core/reading.js';
import type { Rule } from '../../../core/rule.js';
import { readFields } from '../../fields.js';
import { noMatchMessage, selectArea } from '../../html/select.js';
import { finish } from '../../text/finish.js';
import { plainLines } from '../../text/normalise.js';
import { unreadable } from '../../unreadable.js';
import { checkGuards } from '../../html/guards.js';
import { type Tree, wholeText } from '../open.js';
import { selectValues } from '../../html/values.js';
import { markupLines } from './lines.js';

export async function readMarkup(tree: Tree, rule: Rule, language?: string): Promise<Reading> {
  const { document, xml, base } = tree;
  const { nodes, removed, unmatched } = await selectArea(document, rule, { xml });
  if (unmatched !== null) return unreadable('no_match', noMatchMessage(unmatched), wholeText(tree));
  const lines = [...plainLines(tree.declarations), ...markupLines(nodes, removed, xml)];
  const reading = await finish(lines, rule, tree.title);
  if (reading.outcome !== 'text') return reading;

  const { text } = reading;
  const broken = await checkGuards(document, rule.expect, { xml, base });
  if (broken) return { ...broken, text };
  const select = (selector: string): Promise<string[]> => selectValues(document, selector, { xml, base });
  return { ...reading, fields: await readFields(rule.fields, { text, select }, language) };
}
