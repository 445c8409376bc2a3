import { describe, expect, it } from 'vitest';
import { kindOf, survey } from '../../../src/read/preview.js';
import { makePdf } from '../../support/pdf.js';
import { clauses, page, raw, rule, textOf } from './helpers.js';

const offers = (price: number, first = '') =>
  page(
    'Offers | Acme',
    `<nav><a href="/">Home</a> <a href="/shop">Shop</a></nav>
     <main><h1>Offers</h1><div class="grid">${first}
       <section id="summer"><h2>Summer</h2>${clauses(2)}</section>
       <section class="css-1x2y3z"><span>New</span><div><h2>Winter pass, €${price}</h2></div>${clauses(1)}</section>
     </div></main><footer>© 2025 Acme</footer>`,
  );

describe('survey', () => {
  it('gives the failure of a page that cannot be decoded', async () => {
    expect(await survey(raw('<meta charset=constructor><p>Fee: 9', 'text/html'), rule())).toMatchObject({
      reading: { reason: 'malformed', message: expect.stringContaining('names an encoding') },
    });
  });

  it('says what was left out, and proposes a name and an anchor', async () => {
    expect(await survey(raw(offers(9)), rule())).toMatchObject({
      kind: 'text',
      leftOut: [
        { what: 'site footer', opening: '© 2025 Acme', characters: 11 },
        { what: 'menu', opening: 'Home Shop' },
      ],
      proposed: { name: 'Offers | Acme', anchor: 'Offers' },
    });
  });

  it('offers regions whose selectors outlast a new price and a new neighbour', async () => {
    const { regions } = await survey(raw(offers(9)), rule());
    expect(regions.map(({ heading }) => heading)).toEqual(['Summer', 'Winter pass, €9']);
    expect(regions[0].select).toBe('#summer');
    expect(await textOf(offers(9), { select: regions[1].select })).toHaveLength(regions[1].characters);
    const later = offers(12, `<section><h2>Spring</h2>${clauses(1)}</section>`);
    expect(await textOf(later, { select: regions[1].select })).toMatch(/^New\nWinter pass, €12\nClause 1[^\n]*$/);
  });

  it('offers none for a page of one piece', async () => {
    expect((await survey(raw(page('T', `<main><h1>Terms</h1>${clauses(5)}</main>`)), rule())).regions).toEqual([]);
  });

  it('proposes for a short selection a length and an anchor that it passes, without its figures', async () => {
    const html = page('Acme', '<h1>Shop</h1><p id="p">Day ticket 12 €</p>');
    const { reading, proposed } = await survey(raw(html), rule({ select: '#p' }));
    expect(reading).toMatchObject({ reason: 'too_short' });
    expect(proposed).toMatchObject({ anchor: 'Day ticket', minLength: 8 });
  });

  it('proposes nothing from a wrong page', async () => {
    const { proposed } = await survey(raw(page('404', '<h1>Page not found</h1>')), rule());
    expect(proposed).toEqual({ name: 'acme.example: summer', anchor: null });
  });

  it('recognises a PDF', async () => {
    const pdf = raw(
      makePdf([['Price list 2025']]),
      'application/octet-stream',
      'https://acme.example/price%20list.pdf',
    );
    expect(kindOf(pdf)).toBe('pdf');
    expect((await survey(pdf, rule({ watch: 'pdf' }))).proposed).toMatchObject({
      name: 'acme.example: price list',
      anchor: 'Price list',
    });
  });
});
