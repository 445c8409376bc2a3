import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_DEPTH } from '../../../src/read/html/limits.js';
import { survey } from '../../../src/read/preview.js';
import { read } from '../../../src/read/read.js';
import { recogniseChallenge } from '../../../src/read/wrong-page/index.js';
import { raw, readPage, rule } from './helpers.js';

const decoded = async (body: Buffer, type: string | null) => (await read(raw(body, type), rule({ minLength: 1 }))).text;
const latin = (text: string) => Buffer.from(text, 'latin1');

describe('encodings', () => {
  const western = latin('<p>Gebühr für Bücher: 5 \x80, \x93café\x94</p>');

  it.each(['text/html; charset=ISO-8859-1', 'text/html; charset="windows-1252"', 'text/html; charset=latin-one', null])(
    'reads Western bytes served as %s',
    async (type) => {
      expect(await decoded(western, type)).toBe('Gebühr für Bücher: 5 €, “café”');
    },
  );

  it('asks the byte order mark, then the header, then the page', async () => {
    const html = '<meta charset="koi8-r"><p>é';
    expect(await decoded(Buffer.from(`\ufeff${html}`), 'text/html; charset=latin1')).toBe('é');
    expect(await decoded(Buffer.from(`\ufeff${html}`, 'utf16le'), null)).toBe('é');
    expect(await decoded(latin(html), 'text/html; charset=latin1')).toBe('é');
    expect(await decoded(latin(html), 'text/html')).toBe('И');
  });

  it('reads a page that misstates its charset as a browser does', async () => {
    expect(await decoded(latin('<p>Gebühr'), 'text/html; charset=utf-8')).toBe('Geb\ufffdhr');
    expect(await decoded(Buffer.from('<p>Gebühr'), 'text/html; charset=latin1')).toBe('GebÃ¼hr');
  });

  it('takes no declaration from text that only quotes one', async () => {
    expect(await decoded(Buffer.from('Write <meta charset="koi8-r">, é'), 'text/plain')).toMatch(/é$/);
  });

  it('names an encoding that cannot be read', async () => {
    expect(await read(raw(western, 'text/html; charset=x-user-defined'), rule())).toMatchObject({
      reason: 'malformed',
      message: expect.stringContaining('x-user-defined'),
    });
  });

  it('gives text that can be stored, from a NUL or a lone surrogate', async () => {
    expect(await decoded(Buffer.from('<p>a\0b &#xD800; c'), null)).toBe('ab \ufffd c');
    expect(await decoded(Buffer.from('\ufeff<p>a\ud800b', 'utf16le'), null)).toBe('a\ufffdb');
  });
});

describe('limits', () => {
  it.each([
    ['100,000 nested elements', '<div>'.repeat(100_000)],
    ['100,000 nested tables', '<table><td>'.repeat(100_000)],
    ['a page both deep and large', '<div>'.repeat(900) + '<br>'.repeat(50_000)],
  ])('refuses %s', async (_, html) => {
    expect(await readPage(html)).toMatchObject({ reason: 'too_complex' });
    expect((await survey(raw(html), rule())).regions).toEqual([]);
    expect(recogniseChallenge(raw(html))).toBeNull();
  });

  it.each(['div', 'sup', 's', 'nav', 'section'])('reads <%s> nested to the limit', async (tag) => {
    const html = `${`<${tag}>`.repeat(MAX_DEPTH - 2)}Text`;
    expect((await survey(raw(html), rule({ select: 'xpath://body', minLength: 1 }))).reading.text).toContain('Text');
  });

  it('reads any soup of tags and bytes into text that can be stored', async () => {
    const piece = fc.oneof(
      fc.constantFrom(
        ...'<p> </p> <table> <td> </table> <li> <ol> <s> <sup> <main> <nav> <h1> <svg> <script> </script> <title> <a href=a.pdf> <!-- &#0; &#xdfff; " <'
          .split(' ')
          .map((text) => Buffer.from(text)),
      ),
      fc.uint8Array({ maxLength: 6 }),
    );
    const type = fc.constantFrom(null, 'text/html', 'text/plain', 'text/xml', 'text/html; charset=utf-16');
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 40, size: 'max' }), type, async (pieces, contentType) => {
        const { text } = (await survey(raw(Buffer.concat(pieces), contentType), rule())).reading;
        expect(text.isWellFormed() && !text.includes('\0')).toBe(true);
      }),
      { seed: 3, numRuns: 500 },
    );
  });
});
