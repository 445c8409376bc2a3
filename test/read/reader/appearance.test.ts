import { describe, expect, it } from 'vitest';
import { address, clauses, page, readPage, textOf } from './helpers.js';

const styled = (css: string, body: string) => textOf(page('Pass', `<main>${body}</main>`, `<style>${css}</style>`));

describe('what a visitor sees besides the text', () => {
  it.each([
    ['<button disabled>Buy</button>', 'Buy [disabled]'],
    ['<a href="/buy" aria-disabled="true">Buy</a>', 'Buy [disabled]'],
    ['<select><option value="" disabled>Size<option>S<option disabled>M</select>', 'Size\nS\nM [disabled]'],
    ['<label><input type="radio" disabled>XL</label>', '[disabled] XL'],
    ['<input type="submit" value="Sold out" disabled>', 'Sold out [disabled]'],
    ['Code: <input readonly value="SPRING">', 'Code: SPRING'],
    ['<ul><li><i class="fa fa-check"></i> Bus<li> <i class="fa fa-times"></i> Ferry</ul>', 'Bus\n✗ Ferry'],
    ['<ul><li><button><i class="icon-close"></i>Close</button><li><i class="fa-minus"></i>Bus</ul>', 'Close\nBus'],
    ['<input placeholder="At least €20">', 'At least €20'],
    ['<img src="a.png" alt="20% off on Sundays">', '20% off on Sundays'],
    ['<iframe src="/fares-2026.html?utm_source=x"></iframe>', '<https://acme.example/fares-2026.html>'],
    ['<iframe srcdoc="<p>Fare: <s>€3</s> €2</p>"></iframe>', 'Fare: ~~€3~~ €2'],
  ])('is read: %s', async (html, text) => {
    expect(await styled('', `<p>Day pass</p><div>${html}</div>`)).toBe(`Day pass\n${text}`);
  });

  it.each([
    '<button disabled><svg><title>Scroll left</title></svg></button>',
    '<input type="hidden" value="9f2c"><input value="2026-03-02"><input placeholder="Your name">',
    '<input type="submit" value="Search"><input type="checkbox" checked disabled>',
    '<img src="a.png" alt="Our tram"><img src="b.png" alt="Screenshot 2026-03-02 at 10:15">',
    '<iframe src="/count" width="1" height="1"></iframe><iframe src="/x" style="display:none"></iframe>',
    '<iframe src="https://bots.example/captcha?k=1"></iframe><iframe src="https://player.example/1"></iframe>',
  ])('is no part of the offer: %s', async (html) => {
    expect(await styled('', `<p>Day pass</p>${html}`)).toBe('Day pass');
  });

  it('is left out with the site’s frame, and out of fields', async () => {
    const header = '<header><input type="submit" value="Find a stop"><iframe src="/weather"></iframe></header>';
    const reading = await readPage(page('Pass', `${header}<main>${clauses(3)}<button disabled>Buy</button></main>`), {
      fields: { label: { select: 'button' } },
    });
    expect(reading).toMatchObject({ text: expect.stringMatching(/^Clause 1/), fields: { label: { written: 'Buy' } } });
  });
});

describe('an inline style sheet', () => {
  it.each([
    ['.gone { text-decoration: line-through }', '~~Fare €3~~'],
    ['/* old */ @layer a { main > p.perk, h9 { text-decoration-line: line-through } }', '~~Fare €3~~'],
    ['[data-state="old"] { text-decoration: line-through }', '~~Fare €3~~'],
    ['.gone { text-decoration: line-through } #fare { text-decoration: none }', 'Fare €3'],
    ['.gone:hover, .gone::before, nav .gone, .gone:odd-thing { text-decoration: line-through }', 'Fare €3'],
    ['.perk { display: block } .gone { display: none }', 'Fare €3 [hidden]'],
    ['.gone { visibility: hidden !important } #fare { visibility: visible }', 'Fare €3 [hidden]'],
    ['.gone { display: none } .perk.gone { display: flex }', 'Fare €3'],
    ['@media print { .gone { display: none } }', 'Fare €3'],
    ['.gone { display: none } @media (min-width: 40em) { .perk { display: block } }', 'Fare €3'],
  ])('%s gives %s', async (css, text) => {
    expect(await styled(css, '<p id="fare" class="perk gone" data-state="old">Fare €3</p>')).toBe(text);
  });
});

describe('hidden text', () => {
  it.each([
    ['<p hidden>Ends on 31 May 2026</p>', 'Ends on 31 May 2026 [hidden]'],
    ['<p><b>€9</b> <b style="display: none">€12</b> a month</p>', '€9 €12 a month [hidden: €12]'],
    ['<p hidden>Thank you, 2 of 3 steps are done.</p>', 'Thank you, 2 of 3 steps are done.'],
    ['<div role="tabpanel" hidden>€9</div>', '€9'],
    ['<div class="slider"><div hidden>€9</div></div>', '€9'],
    ['<button aria-controls="a">Cost?</button><p>See:</p><p id="a" hidden>€9</p>', 'Cost?\nSee:\n€9'],
  ])('stays, and is marked only with a figure and outside a fold: %s', async (html, text) => {
    expect(await styled('', html)).toBe(text);
  });

  it('is not marked on a page that waits for its script', async () => {
    expect(await styled('', `<div hidden>${clauses(40)}<p>€9</p></div>`)).not.toContain('[hidden');
  });

  it('is what a browser marked, where one has rendered the page', async () => {
    const body = '<p data-smallprint-struck>€1</p><p data-smallprint-hidden>€2</p><p hidden class="strike">€3</p>';
    expect(await textOf(`<html data-smallprint-rendered><main>${body}`)).toBe('~~€1~~\n€2 [hidden]\n€3');
  });
});

it('names the frames of a page that has nothing else', async () => {
  const frames = '<frameset><frame src="menu.html"><frame src="/fares.html"></frameset><noframes>No frames?</noframes>';
  expect(await readPage(frames, { minLength: 1 })).toMatchObject({
    reason: 'wrong_page',
    message: expect.stringContaining(`${new URL('menu.html', address)}, https://acme.example/fares.html`),
  });
});
