import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readPage, textOf } from './helpers.js';
import { bothTrees } from './stock-parser.js';

it.each([
  '<svg><title>icon</svg>',
  '<!-- a --!>',
  '<![CDATA[ a >',
  '<!-->',
  '<script src="a.js"/>',
  '<p><s><b></s></b></p>',
  '<noscript><div></noscript>',
  '<script><!--<script></script>--></script>',
])('reads on after %s', async (broken) => {
  expect(await textOf(`<p>Before</p>${broken}<p>Cancel within 30 days.</p>`)).toBe('Before\nCancel within 30 days.');
});

it('ends a misnested strike where a browser does', async () => {
  expect(await textOf('<s>€12<p>€11</s> €9</p><p>Free delivery</p>')).toBe('~~€12~~\n~~€11~~ €9\nFree delivery');
});

it.each([
  ['<table><tr><td>Found</table>', 'table > tbody > tr'],
  ['<table><tr><td>Found</table>', 'xpath://table/tbody/tr'],
  ['<head><noscript><img src=x></noscript><title>Found</title></head>', 'head > title'],
  ['<body><noscript><p class=a>Found</p></noscript>', 'noscript .a'],
  ['<svg viewBox="0 0 1 1"><foreignObject>Found</foreignObject></svg>', 'svg[viewBox] foreignObject'],
  ['<p>Fo<!-- -->und</p>', 'xpath://p[text()="Found"]'],
])('in %s, a stored selector %s still matches', async (html, select) => {
  expect(await textOf(html, { select })).toBe('Found');
});

it.each([
  ['attributes', `<p ${Array.from({ length: 2000 }, (_, n) => `a${n}`).join(' ')}>`],
  ['elements that only the tree nests', '<form><div></form>'.repeat(600)],
  ['elements nested within fallback content', `${'<div>'.repeat(600)}<noscript>${'<div>'.repeat(600)}`],
])('refuses too many %s', async (_, html) => {
  expect(await readPage(html)).toMatchObject({ reason: 'too_complex' });
});

it('builds the tree of stock parse5 from any soup', () => {
  const tags = 'p b s a table tr td select option svg title script style textarea template pre noscript form frameset';
  const piece = fc.constantFrom(
    ...tags.split(' ').flatMap((tag) => [`<${tag}>`, `</${tag}>`, `<${tag} `]),
    ...['a="1" ', 'a="&amp;"', "b='x y'", 'C="😀"', 'xlink:href="#"', 'd=', '>', '<', '"', "'", '<!--', '-->', '--!>'],
    ...['text', ' ', '\r\n', '\r', '\n', '\0', '&amp;', '&#13;', '&not', '😀', '-'],
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const [ours, stock] = bothTrees(pieces.join(''));
      expect(ours).toBe(stock);
    }),
    { seed: 7, numRuns: 2000 },
  );
});
