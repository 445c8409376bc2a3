import type { Element } from 'domhandler';
import type { Raw, Reading } from '../core/reading.js';
import type { Rule } from '../core/rule.js';
import { ContentArea } from './area/content-area.js';
import { missingPrices } from './area/missing-prices.js';
import { decodeMarkup } from './decode.js';
import type { Opened } from './fields.js';
import { Appearance } from './html/appearance.js';
import { withLinks } from './html/document-links.js';
import { guarded } from './html/guards.js';
import { layOut } from './html/lines.js';
import { type Page, parsePage } from './html/page.js';
import { withPlaces } from './html/places.js';
import { noMatchMessage, selectArea } from './html/select.js';
import { finish } from './text/finish.js';
import { unreadable } from './unreadable.js';
import { framesOnly, unlessWrongPage } from './wrong-page/index.js';
import { summarisePage } from './wrong-page/page-summary.js';

/** Reads HTML as text: what the rule selects, or else the content area. */
export async function readPage(raw: Raw, rule: Rule): Promise<Opened> {
  const page = parsePage(decodeMarkup(raw), raw.url);
  let area: ContentArea | undefined;
  const findArea = (): ContentArea => (area ??= new ContentArea(page.body));
  const reading =
    framesOnly(page, rule) ??
    unlessWrongPage(await readSelection(page, rule, findArea), rule, () => summarisePage(page, findArea()));
  return guarded(reading, page.document, rule, { base: page.base });
}

async function readSelection(page: Page, rule: Rule, findArea: () => ContentArea): Promise<Reading> {
  const { nodes: selected, removed, unmatched } = await selectArea(page.document, rule);
  const area = rule.select.length === 0 || unmatched !== null ? findArea() : null;
  const nodes = area ? [page.body] : selected;
  for (const node of area?.leftOut.keys() ?? []) removed.add(node);
  const lines = layOut(nodes, {
    removed,
    links: rule.links,
    base: page.base,
    appearance: new Appearance(page.document),
    isContent: (element: Element) => area?.includesMedia(element) ?? true,
  });
  const texts = lines.map(({ text }) => text);
  if (unmatched !== null) return unreadable('no_match', noMatchMessage(unmatched), texts.join('\n'));

  const reading = await finish(withPlaces(lines), rule, page.title);
  if (reading.outcome !== 'text') return reading;
  const warning = missingPrices(page, texts, area);
  return withLinks(warning ? { ...reading, warnings: [warning] } : reading, page, { nodes, removed }, rule);
}
