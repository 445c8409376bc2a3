import { describe, expect, it } from 'vitest';
import { clauses, page, readPage, textOf } from './helpers.js';

const link = (label: string) => `<a href="/${label.length}">${label}</a>`;
const menu = (...more: string[]) =>
  `<nav><ul>${['Women', 'Men', 'Stores', ...more].map((label) => `<li>${link(label)}</li>`).join('')}</ul></nav>`;
const shop = (header: string, main = '') =>
  textOf(page('Acme', `<header>${header}</header><main><h1>Winter</h1>${clauses(3)}${main}</main>`));

describe('a shop’s page', () => {
  it.each([
    `<p>${link('KEPT: 30% off coats')}</p>${menu()}`,
    `<p>${link('KEPT: free delivery')}</p>${menu()}`,
    `<ul class="announcement-bar"><li>${link('Coats from €49')}<li>${link('New KEPT boots are in')}</ul>${menu()}`,
    `<nav><p>${link('KEPT: coats from €49')}</p>${menu()}</nav>`,
  ])('keeps the offer above its menu: %s', async (header) => {
    const text = await shop(header);
    expect([text.includes('KEPT'), text.includes('Women')]).toEqual([true, false]);
  });

  it('leaves a linked offer out above a long policy, whose subject it is not', async () => {
    const header = `<header><p>${link('30% off coats')}</p>${menu()}</header>`;
    expect(await textOf(page('Privacy policy', `${header}<main>${clauses(40)}</main>`))).not.toContain('30%');
  });

  it.each([
    `<div class="trending"><a href="/1"><h3>KEPT coat</h3><p>€49</p></a><a href="/2"><h3>Hat</h3><p>€9</p></a></div>`,
    `<nav>${link('KEPT tier: $1.20 a ticket')} ${link('Next tier: $0.90 a ticket')}</nav>`,
    `<nav>${link('Plans for teams')} ${link('Plans for everybody')}<div>KEPT: save 33%</div></nav>`,
  ])('keeps a short box with a price: %s', async (box) => {
    expect(await shop(menu(), box)).toContain('KEPT');
  });

  it.each([
    [menu('Gifts under €50', 'Sale: up to 50%'), ''],
    [menu(), '<ul class="language-switcher"><li>English<li>Dansk</ul>'],
    [menu(), '<p>1-10 of 14 results</p><p>Last updated 2026-03-02 UTC.</p>'],
  ])('is not changed by %s %s', async (header, main) => {
    expect(await shop(header, main)).toBe(await shop(menu()));
  });

  it('is not changed by hidden data, a second <main> around the footer, or a hint for screen readers', async () => {
    const bare = `<main>${clauses(3)}<p><a href="/t">Terms</a></p></main>`;
    const hinted = bare.replace('</a>', '<span>Opens in new tab</span></a>');
    const noise = `<div><div style="display: none">2422898758</div></div><main><div>${link('Careers')} ${link('Blog')}</div></main>`;
    expect(await textOf(hinted + noise)).toBe(await textOf(bare));
  });

  it('is no error page if it lists prices, even without a currency', async () => {
    const rows = ['Oil | 49.90', 'Brakes | 89.00', 'Tyres | 19.50'].map((row) => `<tr><td>${row.replace('|', '<td>')}`);
    expect(await textOf(page('Maintenance', `<h1>Maintenance</h1><table>${rows.join('')}</table>`))).toContain('89.00');
  });
});

describe('the warning that prices are missing', () => {
  const script = '<script src="/app.js"></script>';
  const product = '<script type="application/ld+json">{"@type":"Product","offers":{"price":"0.90"}}</script>';

  it.each([
    ['Pricing', script, {}, true],
    ['Preise', `<p>Warenkorb: 0,00 €</p><img src="list.png">`, {}, true],
    ['Blue coat', product, {}, true],
    ['Pricing', `<p>Pro: $9</p>${script}`, {}, false],
    ['Rates', `<table><tr><td>A<td>120<tr><td>B<td>180<tr><td>C<td>240</table>${script}`, {}, false],
    ['Pricing', `<div>Pro: $9</div>${script}`, { select: 'p' }, false],
    ['Pricing', `<p>Pro costs 9 dollars.</p>${script}`, {}, false],
    ['Pricing', `<p>Pro: NZD 9</p>${script}`, {}, false],
    ['Rates', `<p>Fixed: 4.19%</p>${script}`, {}, false],
    ['Terms of sale', script, {}, false],
    ['About us', script, {}, false],
  ])('for “%s” with %s under %j is %s', async (title, body, rule, isWarned) => {
    const reading = await readPage(page(title, `<main>${clauses(3)}${body}</main>`), rule);
    expect(reading.outcome).toBe('text');
    expect(reading.warnings?.map(({ code }) => code) ?? []).toEqual(isWarned ? ['prices_missing'] : []);
  });
});
