import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { CHALLENGE, failure, NOT_FOUND, readAs } from './support.js';

const markup = (body, keys = {}, type = 'text/html') => readAs({ watch: 'markup', ...keys }, body, type);
const FEES =
  '<div id=f class="b a"><h2>Fees</h2><table><tr><td>Basic</td><td><b>€5</b> &amp; up</td></tr></table></div>';

describe('markup', () => {
  it('has a line for each block or row', async () => {
    expect((await markup(FEES, { select: '#f' })).text.split('\n')).toEqual([
      '<div class="a b" id="f">',
      '<h2>Fees</h2>',
      '<table>',
      '<tbody>',
      '<tr><td>Basic</td><td><b>€5</b> &amp; up</td></tr>',
      '</tbody>',
      '</table>',
      '</div>',
    ]);
  });

  it('ignores indentation, quoting, comments and the order of attributes', async () => {
    const tidied = `<DIV class='a  b' id="f">\n <h2> Fees </h2><!-- x -->\n <table>\n <tr>\n <td>Basic\n <td><b>&euro;5</b>\n &#38; up\n </table></DIV>`;
    expect(await markup(tidied)).toEqual(await markup(FEES));
  });

  it('sees an attribute change, unless it is masked or removed', async () => {
    const same = async (keys) =>
      (await markup(FEES, keys)).text === (await markup(FEES.replace('<h2>', '<h2 data-n="1">'), keys)).text;
    expect([await same({}), await same({ masks: ' data-n="\\d+"' }), await same({ remove: 'h2' })]).toEqual([
      false,
      true,
      true,
    ]);
  });

  it('reads XML in its own encoding and case', async () => {
    const body = Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?><Fees><Fee id="é">5</Fee></Fees>', 'latin1');
    expect((await markup(body, { select: 'Fee' }, 'application/xml')).text).toBe('<Fee id="é">5</Fee>');
    expect((await markup('<Fees><Fee/></Fees>', {}, 'text/xml')).text).toBe('<Fees>\n<Fee></Fee>\n</Fees>');
  });

  it('expands no entity, and sees a change in one', async () => {
    const xml = (fee) =>
      `<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "${fee}"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "c.txt">]><r>&b;&c;</r>`;
    const { text } = await markup(xml(5), {}, 'text/xml');
    expect(text.split('\n').at(-1)).toBe('<r>&amp;b;&amp;c;</r>');
    expect((await markup(xml(6), {}, 'text/xml')).text).not.toBe(text);
  });

  it('watches a script in a page that has no text', async () => {
    const shell = '<!doctype html><script src="/app-1.js"></script><body><div id="root"></div>';
    expect((await markup(shell, { select: 'script' })).text).toBe('<script src="/app-1.js"></script>');
  });

  it('reads fields from text and attributes', async () => {
    const fields = { fee: { type: 'money', select: 'b' }, id: { select: 'div@id' } };
    expect((await markup(FEES, { fields })).fields).toMatchObject({ fee: { value: '5 EUR' }, id: { value: 'f' } });
  });

  it.each([
    [FEES, { select: 'main' }, failure('no_match')],
    [CHALLENGE, {}, failure('challenge')],
    [NOT_FOUND, { select: 'main' }, failure('wrong_page')],
    ['{"a":1}', {}, failure('content_type', /“json”/)],
  ])('fails: %#', async (body, keys, reading) => {
    expect(await markup(body, keys)).toMatchObject(reading);
  });
});

describe('guards', () => {
  it.each([
    ['h3', /at least 1 match of “h3”, but found 0/],
    [{ select: 'td', min: 3, max: 3 }, /exactly 3 matches of “td”, but found 2/],
    [{ select: 'td', max: 1 }, /exactly 1 match of “td”, but found 2/],
    [{ select: 'td', min: 3, max: 9 }, /3 to 9 matches/],
    [{ select: 'td:first-child', oneOf: ['Pro', 'Max'] }, /one of “Pro”, “Max”, but found “Basic”/],
    [{ select: 'div@id', oneOf: 'g' }, /but found “f”/],
  ])('%j is broken', async (guard, message) => {
    expect(await markup(FEES, { expect: [guard] })).toMatchObject(failure('guard', message));
  });

  it('hold', async () => {
    const guards = ['h2', { select: '.error', max: 0 }, { select: 'xpath://h2', oneOf: 'Fees' }];
    expect(await markup(FEES, { expect: guards })).toMatchObject({ outcome: 'text' });
  });
});

describe('bytes', () => {
  const bytes = (body, type) => readAs({ watch: 'bytes' }, body, type);

  it('are named by the hash of the body', async () => {
    const body = Buffer.alloc(1500, 1);
    const hash = createHash('sha256').update(body).digest('hex');
    expect(await bytes(body, 'Image/PNG; q=1')).toMatchObject({
      fingerprint: hash,
      text: `Type: image/png\nSize: 1,500 bytes\nSHA-256: ${hash}`,
    });
  });

  it('may be HTML that is too complex to parse', async () => {
    expect(await bytes('<div>'.repeat(5000), 'text/html')).toMatchObject({ outcome: 'text' });
  });

  it('are neither nothing nor a wrong page', async () => {
    expect(await bytes('', 'application/zip')).toMatchObject(failure('too_short'));
    expect(await bytes(CHALLENGE, 'text/html')).toMatchObject(failure('challenge'));
    expect(await bytes(NOT_FOUND, 'text/html')).toMatchObject(failure('wrong_page'));
  });
});
