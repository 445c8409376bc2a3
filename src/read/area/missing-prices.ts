import type { FoundFigure } from '../../core/figure.js';
import type { Warning } from '../../core/warning.js';
import { findFigures } from '../../values/figures.js';
import { linesOf, textOf } from '../html/lines.js';
import type { Page } from '../html/page.js';
import { findElement, rawText } from '../html/tree.js';
import type { ContentArea } from './content-area.js';
import { givesPrices, namesLegalText } from './wording.js';

const aboutPrices =
  /(?<!\p{L})(?:pric(?:es?|ing)|plans|tariffs?|rates|fees|fares|sale|offers|deals|coupons|discounts|preise?|preisliste|tarife?s?|angebote|gebühren|prix|offres|promotions|precios|tarifas|ofertas|prezzi|offerte|preços|prijzen|tarieven|aanbiedingen|cennik|ceny|priser|цены|тарифы)(?!\p{L})|料金|価格|价格|定价|요금/iu;
/** What a product's page tells search engines. */
const statedPrice = /"(?:low)?price"\s*:\s*"?(?!0(?:\.0+)?\b(?!\.))\d/i;

/** The warning for a page that is about prices and shows almost none. `area` is null where a rule selected the lines. */
export function missingPrices(page: Page, lines: string[], area: ContentArea | null): Warning | null {
  const heading = area?.outline.title;
  const names = [page.title ?? '', heading ? textOf(heading) : ''];
  if (names.some(namesLegalText)) return null;
  const file =
    URL.parse(page.url ?? '')
      ?.pathname.split('/')
      .findLast(Boolean) ?? '';
  const isAboutPrices =
    [...names, file].some((name) => aboutPrices.test(name)) || (area !== null && isProductPage(page));
  // Whoever selects a part without the prices has left them out on purpose.
  if (!isAboutPrices || showsPrices(lines) || (area === null && showsPrices(linesOf([page.body])))) return null;
  if (!findElement(page.document, ({ name }) => /^(?:script|img|iframe|canvas|embed|object)$/.test(name))) return null;
  return {
    code: 'prices_missing',
    message:
      'The page seems to be about prices or offers, but its text has almost none. If they are in scripts or pictures, a change to them goes unseen.',
  };
}

/** Also in words, or in any currency. A rate has decimals, where a banner's “20% off” has none. */
function showsPrices(lines: string[]): boolean {
  const isPrice = ({ kind, text }: FoundFigure): boolean =>
    (kind === 'amount' && /[1-9]/.test(text)) || (kind === 'percentage' && /\d[.,]\d/.test(text));
  return givesPrices(lines) || lines.some((line) => /\d/.test(line) && findFigures(line).some(isPrice));
}

function isProductPage({ source, document }: Page): boolean {
  return (
    /"@type"\s*:\s*"Product"/.test(source) &&
    findElement(
      document,
      (script) => script.attribs.type === 'application/ld+json' && statedPrice.test(rawText(script)),
    ) !== null
  );
}
