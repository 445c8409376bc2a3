import { expect, it } from 'vitest';
import { inTextOrder } from '../../src/core/comparison.js';
import { compare } from '../../src/diff/compare.js';
import { figureMoves } from '../../src/diff/figure-moves.js';
import { figuresOf, sampleOf } from '../../src/slack/messages/edits.js';
import { readPage } from '../read/reader/helpers.js';

/** The figures that moved, in words, when every `$99` on a page becomes `$109`. */
async function moved(html: string, rule = {}) {
  const read = (source: string) => readPage(`<main><h1>Acme</h1>${source}</main>`, { minLength: 0, ...rule });
  const [before, after] = [await read(html), await read(html.replaceAll('$99', '$$109'))];
  const { figures } = compare(before.text, after.text, { before: before.places, after: after.places });
  return figures.map((figure) => `${figure.place ?? '?'}: ${figure.before} → ${figure.after}`);
}

const cards = (card: (name: string, price: string) => string) =>
  `<div>${card('Start', '$19')}${card('Connect', '$99')}${card('Scale', '$299')}</div>`;
const headed = cards((name, price) => `<div><h3>${name}</h3><p>For teams.</p><p>${price}</p><p>per month</p></div>`);

it.each([
  [headed, 'Connect · per month'],
  [cards((name, price) => `<div><p>${price}<small>/month</small></p><h3>${name}</h3></div>`), 'Connect · per month'],
  [cards((name, price) => `<div><div>${name}</div><h2>${price}</h2><p>Cancel at any time.</p></div>`), 'Connect'],
  [
    cards(
      (name, price) =>
        `<div><h3>${name}</h3><div><p>Solo</p><p>$5</p></div><div><p>Team</p><p>${price}</p></div></div>`,
    ),
    'Connect · Team',
  ],
  ['<table><tr><th><th>per year<th>per month<tr><td>Connect<td>$900<td>$99</table>', 'Connect · per month'],
  [
    '<table><thead><tr><td colspan=2><td>Peak<tbody><tr><td rowspan=2>Zone 1<td>Adult<td>$5<tr><td>Group<td>$99</table>',
    'Zone 1 · Group · Peak',
  ],
  ['<h2>Fees</h2><table><tr><td>Set-up<td>$99<tr><td>Moving<td>$5</table>', 'Fees · Set-up'],
  ['<dl><dt>Set-up<dd>$99<dt>Moving<dd>$5</dl>', 'Set-up'],
  [
    '<h2>Leaving</h2><p>If you leave within the first year, we charge $99 for the router that we gave you.</p>',
    'Leaving',
  ],
  ['<p>The fee is $99.</p>', '?'],
  [`<h2>Plans</h2>${headed.replace('$99', '$49')}<p>Set-up: $99</p>`, 'Plans · Set-up'],
  [`${headed.replace('$99', '$49')}<p>${'Whichever plan you choose, '.repeat(3)}set-up costs $99.</p>`, '?'],
  ['<section><div><h2>Fees</h2><p>What we charge.</p></div><div><p>Set-up: $99</p></div></section>', 'Fees · Set-up'],
  [cards((name, price) => `<div><p>Most popular</p><p>${name}</p><p>${price}</p></div>`), 'Connect'],
  ['<h2>Solo</h2><p>$9 per month or $99 per year</p>', 'Solo'],
  [
    '<table><tr><th><th><p>Pro<p>$12<p>Buy<tr><th colspan=2>Storage<tr><td>Overage<td>$99</table>',
    'Storage · Overage · Pro',
  ],
  ['<table><tr><th><th><p>Free<p>$0<th><p>Pro<p>$99<tr><td>Seats<td>1<td>5</table>', 'Pro'],
])('names what a figure is of in %s', async (html, place) => {
  expect(await moved(html)).toEqual([`${place}: $99 → $109`]);
});

it('names each plan whose price moved alike', async () => {
  expect(await moved(headed.replace('$19', '$99'))).toEqual([
    'Start · per month: $99 → $109',
    'Connect · per month: $99 → $109',
  ]);
});

it.each([{ keepLines: '\\$' }, { dropLines: 'teams', from: 'Connect' }, { order: 'ignore', masks: 'For' }])(
  'keeps each line’s place under %j',
  async (rule) => {
    expect(await moved(headed.replace('$19', '$9').replace('$299', 'Ask'), rule)).toEqual([
      'Connect · per month: $99 → $109',
    ]);
  },
);

it('takes columns that changed places for no new prices, and a row about something else for no successor', async () => {
  const read = (heads: string[], ...rows: string[][]) =>
    readPage(
      `<main><table><tr><th>${heads.join('<th>')}${rows.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table></main>`,
      { minLength: 0 },
    );
  const before = await read(['Plan', 'At first', 'Later'], ['Start', '€19', '€29'], ['Fibre', '€29.90', '€44.90']);
  const swapped = await read(['Plan', 'Later', 'At first'], ['Start', '€31', '€19'], ['Fibre', '€44.90', '€29.90']);
  const replaced = await read(['Plan', 'At first', 'Later'], ['Start', '€19', '€29'], ['Landline', '€9.90', '€44.90']);
  const moves = ({ text }) => figureMoves(before.text, text).forward.map(({ was, now }) => [was.text, now?.text]);
  expect(compare(before.text, swapped.text, { before: before.places, after: swapped.places }).figures).toMatchObject([
    { before: '€29', after: '€31' },
  ]);
  expect(moves(swapped)).toEqual([['€29', '€31']]);
  expect(moves(replaced)).toEqual([['€29.90', undefined]]);
});

it('pairs a row with the one of its name', () => {
  const moves = (before: string[], after: string[]) =>
    figureMoves(before.join('\n'), after.join('\n')).forward.map(({ was, now }) => `${was.text} → ${now?.text ?? ''}`);
  const [small, large] = ['Fibre 500 | €29.90 | €44.90 | Free', 'Fibre 1000 | €39.90 | €54.90 | Free'];
  expect(moves([small, large], ['Fibre 1000 | €34.90 | €44.90 | Free']).sort()).toEqual([
    '€29.90 → ',
    '€39.90 → €34.90',
    '€44.90 → ',
    '€54.90 → €44.90',
  ]);
  expect(
    moves([small, large], ['Fibre 1000 | €29.90 | €44.90 | Free', 'Fibre 2000 | €39.90 | €54.90 | Free']),
  ).toContain('€29.90 → ');
  expect(moves([small], ['Fibre 300 | €29.90 | €44.90 | Free', 'Fibre 500 | €34.90 | €44.90 | Free'])).toEqual([
    '€29.90 → €34.90',
  ]);
});

it.each([
  ['twenty-four months', ['30 days → twenty-four months'], 'twenty-four months'],
  ['forty-five days', ['30 days → forty-five days'], undefined],
  ['one hundred and twenty days', ['30 days → one hundred and twenty days'], undefined],
  ['14–21 days', [], undefined],
  ['1 1/2 years', [], undefined],
])('takes no part of “%s” for the whole', (period, headline, successor) => {
  const [before, after] = ['30 days', period].map((text) => `You may cancel within ${text} of activation.`);
  expect(compare(before, after).figures.map((figure) => `${figure.before} → ${figure.after}`)).toEqual(headline);
  expect(figureMoves(before, after).forward.map(({ now }) => now?.text)).toEqual([successor]);
});

it.each([
  ['for €34.90 a month', '€34.90'],
  ['for only €34.90 per month', '€34.90'],
  ['for 34€90 a month', '34€90'],
  ['for €34.90/month', '€34.90'],
  ['with a €50 voucher', undefined],
  ['for a €50 voucher', undefined],
  ['for €358.80 a year', undefined],
  ['for €7.50 weekly', undefined],
])('takes “%s” for the next monthly price only if it is one', (words, successor) => {
  const [before, after] = ['for €29.90 a month', words].map((text) => `New customers get Acme Fibre ${text}.`);
  expect(compare(before, after).figures.map((figure) => figure.after)).toEqual(successor ? [successor] : []);
  expect(figureMoves(before, after).forward.map(({ now }) => now?.text)).toEqual([successor]);
});

const table = (...rows: string[]) => rows.join('\n');
const [HEADS, ROW] = ['Plan | First year | Afterwards', 'Fibre 1000 | €39.90 | €59.90'];
const TERM = 'The minimum term is 12 months. After that, you may leave with one month’s notice.';

it.each([
  [TERM, 'You may leave with one month’s notice after the minimum term of 24 months.', ['12 months → ']],
  [TERM, 'The notice period is one month. The minimum term is 24 months.', ['12 months → 24 months']],
  [TERM, TERM.replace('12', '12 or 24'), []],
  ['You save 20% on a double room.', 'You save 10% on breakfast and 25% on a double room.', ['20% → ']],
  ['You save 20% on a double room.', 'You save up to 30% on a double room.', ['20% → ']],
  ['Get Fibre for €29.90 a month.', 'Get Fibre with the router for €4.90 a month, and pay €34.90.', ['€29.90 → ']],
  ['Get Fibre for €29.90 a month.', 'Get Fibre for €34.90 a month for a year.', ['€29.90 → ']],
  ['Plus is €9 a month.', 'Plus is €2 a month off.', ['€9 → ']],
  ['Plus is €9 a month, plus VAT.', 'Plus is €10.71 a month.', ['€9 → ']],
  ['Get Fibre for €29.90 a month.', 'Get Fibre for ~~€29.90~~ €24.90 a month.', ['€29.90 → €24.90']],
  ['Get Fibre 500 for €29.90 a month.', 'Get Fibre 500 for €34.90 a month.', ['€29.90 → €34.90']],
  ['Cancel until 18:00 on the day.', 'Cancel until 12 noon on the day.', ['18:00 → ']],
  [table(HEADS, ROW), table('Plan | Router | Afterwards', 'Fibre 1000 | €5.00 | €59.90'), ['€39.90 → ']],
  [table(HEADS, ROW), table(HEADS, 'Fibre 500 + TV | €39.90 | €54.90'), ['€59.90 → ']],
  [table('Basic', '€5'), table('Landline', '€9'), ['€5 → ']],
])('names a successor only among the same words: %j → %j', (before, after, expected) => {
  expect(figureMoves(before, after).forward.map(({ was, now }) => `${was.text} → ${now?.text ?? ''}`)).toEqual(
    expected,
  );
  expect(compare(before, after).figures.map((figure) => `${figure.before} → ${figure.after}`)).toEqual(
    expected.filter((move) => !move.endsWith(' ')),
  );
});

it.each([
  ['Adults pay €12, children €6 and seniors €9.', 'Children pay €6, adults €12 and seniors €9.'],

  ['Order between 1 January and 31 January.', 'Order between 1 and 31 January.'],
  ['Delivery takes 3–5 days.', 'Delivery takes 1–5 days.'],
  ['Setup: €39.00', 'Router: €5.00'],
])('draws no arrow from “%s” to “%s”', (before, after) => {
  expect(compare(before, after).figures).toEqual([]);
});

it('tells nothing of one plan under the name of another', async () => {
  const plans = (name: string, price: string, months: number) =>
    readPage(
      `<main><h1>Plans</h1><h2>Basic</h2><p>€9.90 a month</p><h2>${name}</h2><p>${price} a month</p><p>The minimum term is ${months} months.</p></main>`,
      { minLength: 0 },
    );
  const [before, after] = [await plans('Plus', '€29.90', 24), await plans('Student', '€4.90', 6)];
  const places = { before: before.places, after: after.places };
  const { figures, edits } = compare(before.text, after.text, places);
  expect(figures).toEqual([]);
  expect(edits.map(({ under }) => under)).not.toContain('Basic');
  expect(figureMoves(before.text, after.text, 'en', places).forward.map(({ now }) => now)).toEqual([null, null]);
});

it.each([[[0, 2, 1]], [[2, 1, 0]], [[1, 2, 0]]])(
  'takes plans that come in the order %j for moved, and no more',
  async (order) => {
    const plans = [
      ['Basic', '€9.90', '€19', 12],
      ['Plus', '€29.90', '€39', 24],
      ['Premium', '€49.90', '€39', 24],
    ].map(
      ([name, price, setup, term]) =>
        `<h2>${name}</h2><p>${price} a month</p><p>Setup: ${setup}</p><p>Minimum term: ${term} months</p>`,
    );
    const read = (some: string[]) => readPage(`<main><h1>Plans</h1>${some.join('')}</main>`, { minLength: 0 });
    const [before, after] = [await read(plans), await read(order.map((at) => plans[at]))];
    const places = { before: before.places, after: after.places };
    expect(new Set(compare(before.text, after.text, places).edits.map(({ kind }) => kind))).toEqual(new Set(['moved']));
    expect(figureMoves(before.text, after.text, 'en', places).forward).toEqual([]);
  },
);

it('takes a figure that only went into a line of its own for one that still holds', () => {
  const gone = (after: string) =>
    figureMoves('Delivery takes a while and costs €4.95; it is free from €50.', after).forward.map(
      ({ was }) => was.text,
    );
  expect(gone('Delivery takes a while and costs €4.95.\nDelivery is free from €50.')).toEqual([]);
  expect(gone('Delivery takes a while and costs €4.95.\nVouchers are worth €50.')).toEqual(['€50']);
});

it('says where the old price stood, if that was not in the place of the new one', async () => {
  const read = (...plans: string[][]) =>
    readPage(
      `<main><h1>Baths</h1>${plans.map(([name, price]) => `<h2>${name}</h2><p>A day costs ${price}.</p>`).join('')}</main>`,
      { minLength: 0 },
    );
  const before = await read(['Sauna', '€15'], ['Pool', '€9']);
  const after = await read(['Steam room', '€22'], ['Sauna', '€15']);
  const { edits } = compare(before.text, after.text, { before: before.places, after: after.places });
  expect(edits.filter(({ segments }) => segments.some(({ text }) => text === '€9'))).toMatchObject([
    { under: expect.stringContaining('Steam room'), wasUnder: expect.stringContaining('Pool') },
  ]);
});

it.each([
  ['It costs €1,299.00.', 'It costs €1.299,00.'],
  ['The term is 12 months.', 'The term is one year.'],
])('draws no arrow from “%s” to “%s”', (before, after) => {
  expect(compare(before, after)).toMatchObject({ figures: [], otherPrices: false, edits: [{ kind: 'changed' }] });
});

it('draws an arrow to days of another kind', () => {
  expect(compare('Pay in 30 days.', 'Pay in 30 business days.').figures).toMatchObject([{ after: '30 business days' }]);
});

it.each([
  ['Two classes a week. Further classes cost $99 each.', 'Gym'],
  ['$19 a month, with a $99 joining fee', 'Gym'],
  ['$99 a month, with a $30 joining fee', 'Gym · a month'],
  ['$99, billed annually', 'Gym · billed annually'],
  ['Per month: $99', 'Gym · Per month'],
  ['Parking is $99, or free if you stay 3 nights a week.', 'Gym'],
  ['Entry $99 (members: $10 per day).', 'Gym'],
  ['First month $99, then $9 a month.', 'Gym'],
  ['$10 a month or $99', 'Gym'],
  ['Activation is $99 once, not per month.', 'Gym'],
  ['It was $99 a year ago.', 'Gym'],
  ['Pay $99 a week before you start.', 'Gym'],
  ['Deposit: $99, no monthly fee', 'Gym · Deposit'],
  ['Deposit: $99 plus monthly fees', 'Gym · Deposit'],
  ['$99 for Pro members', 'Gym'],
  ['Weekly pass: $99 or monthly pass $61', 'Gym · Weekly pass'],
  ['Bonus of $99 paid after a month', 'Gym'],
  ['Pay $99 upfront or monthly.', 'Gym'],
  ['$99 net a month', 'Gym · a month'],
  ['Calls cost $99 per minute and texts $5.', 'Gym · per minute'],
  ['$99 per adult and children go free', 'Gym · per adult'],
  ['$99 per person and night', 'Gym · per person and night'],
  ['Annual fee: $99, paid monthly', 'Gym · Annual fee'],
  ['Voucher: $99, valid a year', 'Gym · Voucher'],
  ['Monthly fee: $99', 'Gym · Monthly fee'],
])('gives a price only its own unit in “%s”', async (line, place) => {
  expect(await moved(`<h2>Gym</h2><p>${line}</p>`)).toEqual([`${place}: $99 → $109`]);
});

it('keeps the lines that went at one place in their order, though a price leads the card', () => {
  const { edits } = compare('Start\n1. Open to all.\n2. At least €100.\nEnd', 'Start\nEnd');
  expect(inTextOrder(edits).map(({ segments }) => segments[0].text)).toEqual(['1. Open to all.', '2. At least €100.']);
});

it('draws no arrow between the ends of a list whose lines have the same words', () => {
  const list = (...prices: number[]) => prices.map((price) => `Price: €${price}`).join('\n');
  expect(compare(list(10, 20, 30), list(20, 30, 40)).figures).not.toContainEqual(
    expect.objectContaining({ before: '€10', after: '€40' }),
  );
});

async function compared(before: string, after: string) {
  const read = (html: string) => readPage(`<main><h1>Acme</h1>${html}</main>`, { minLength: 0 });
  const [old, fresh] = [await read(before), await read(after)];
  return compare(old.text, fresh.text, { before: old.places, after: fresh.places });
}

it('names the new prices of two plans whose titles changed places', async () => {
  const plans = (first: string, second: string) =>
    `<h2>${first}</h2><p>Costs €9.00 a month.</p><h2>${second}</h2><p>Costs €19.00 a month.</p>`;
  const { figures } = await compared(plans('Standard', 'Premium'), plans('Premium', 'Standard'));
  expect(figures.map(({ place, before, after }) => `${place}: ${before} → ${after}`).sort()).toEqual([
    'Premium · a month: €19.00 → €9.00',
    'Standard · a month: €9.00 → €19.00',
  ]);
});

it('captions a line without a unit that it has itself, which may be that of another figure', async () => {
  const fees = (price: number) => `<h2>Fees</h2><p>Router €${price} one-off, plus €4 a month.</p>`;
  expect((await compared(fees(45), fees(46))).edits).toMatchObject([{ under: 'Fees' }]);
});

it('does not give a line its own unit as its place', async () => {
  const gold = '<li>Gold: €30.00 a month';
  const { edits } = await compared(`<ul>${gold}</ul>`, `<ul>${gold}<li>Platinum: €40.00 a month</ul>`);
  expect(edits.map(({ under }) => under)).toEqual([null]);
});

it.each([
  ['1.5%', '1.50%'],
  ['30 June 2027', '2027-06-30'],
  ['14 days', '2 weeks'],
  ['30 days', 'thirty days'],
  ['twenty-one (21) days', '21 days'],
  ['+€5', '-€8'],
  ['−20%', '+20%'],
])('draws no arrow from %s to %s', (before, after) => {
  expect(compare(`The limit is ${before} for all.`, `The limit is ${after} for all.`).figures).toEqual([]);
});

it('names the new periods of two sections that exchanged them', async () => {
  const terms = (a: number, b: number) =>
    `<h2>Rooms</h2><p>Cancel within ${a} days.</p><h2>Tours</h2><p>Cancel within ${b} days.</p>`;
  const { figures } = await compared(terms(14, 30), terms(30, 14));
  expect(figures.map(({ place, before, after }) => `${place}: ${before} → ${after}`).sort()).toEqual([
    'Rooms: 14 days → 30 days',
    'Tours: 30 days → 14 days',
  ]);
});

it('names no successor for a price that one plan raised and another took with it', () => {
  const { forward } = figureMoves('Small | €29\nLarge | €29\nEnd', 'Large | €49\nEnd');
  expect(forward).toMatchObject([{ was: { text: '€29' }, now: null }]);
});

it.each([
  (size: number, price: number) => `• Family of ${size}: €${price}`,
  (size: number, price: number) => `Zone ${size}: €${price}`,
  (size: number, price: number) => `${size} | €${price}`,
  (size: number, price: number) =>
    `From 1 ${['March', 'June', 'July', 'October'][size - 3]} 2027 the price is €${price}.`,
  (size: number, price: number) => `A stay of ${size} guests costs €${price} in all.`,
])('draws no arrow from the row that a list dropped to the one that it gained (%#)', (row) => {
  const before = [row(3, 20), row(4, 25), row(5, 30)].join('\n');
  const after = [row(4, 27), row(5, 32), row(6, 37)].join('\n');
  expect(
    compare(before, after)
      .figures.map((figure) => `${figure.before} → ${figure.after}`)
      .sort(),
  ).toEqual(['€25 → €27', '€30 → €32']);
});

it('gives a number the name that it is part of', () => {
  expect(compare('Get Acme Fibre 500 now.', 'Get Acme Fibre 1000 now.').figures).toMatchObject([
    { before: 'Fibre 500', after: 'Fibre 1000' },
  ]);
});

it('sees new prices where only the heads of two columns change places', () => {
  const table = (heads: string) => `Plan | ${heads}\nSmall | €30 | €45\nLarge | €50 | €50`;
  const [before, after] = [table('First year | Afterwards'), table('Afterwards | First year')];
  const { figures, signature } = compare(before, after);
  expect(figures.map((figure) => `${figure.before} → ${figure.after}`)).toEqual(['€45 → €30', '€30 → €45']);
  expect(figureMoves(before, after).forward.map(({ was }) => was.text)).toEqual(['€45', '€30']);
  expect(compare(before.replace('€30', '€31'), after.replace('€30', '€31')).signature).not.toBe(signature);
  expect(compare(before, table('Year one | Afterwards')).figures).toEqual([]);
});

it('names the successor of a range’s start that became its old end', () => {
  const { forward } = figureMoves('Classes cost €4 to €9 each.', 'Classes cost €9 to €12 each.');
  expect(forward.map(({ was, now }) => `${was.text} → ${now?.text}`)).toEqual(['€4 → €9', '€9 → €12']);
});

it.each([
  [
    '€12 | Day pass\n€45 | Ten visits\n€80 | Twenty visits',
    '€14 | Day pass\n€25 | Five visits\n€48 | Ten visits',
    ['€12 → €14', '€45 → €48'],
  ],
  [
    '• 1 month: €30\n• 6 months: €150\n• 12 months: €280',
    '• 3 months: €80\n• 6 months: €160\n• 24 months: €500',
    ['€150 → €160'],
  ],
  ['The pass is €1,200 a year.', 'The pass is 1200 EUR a year.', []],
])('draws no arrow between the prices of two products, or two spellings of one (%#)', (before, after, arrows) => {
  const prices = compare(before, after).figures.filter(({ topic }) => topic === 'money');
  expect(prices.map((figure) => `${figure.before} → ${figure.after}`).sort()).toEqual(arrows);
});

it('takes no price for the head of a column, and finds a row’s name after its price', async () => {
  expect(await moved('<table><tr><th>Day pass<th>$99<tr><td>Ten visits<td>$99</table>')).toContain(
    'Ten visits: $99 → $109',
  );
  expect(await moved('<table><tr><th>Price<th>Pass<tr><td>$99<td>Ten visits</table>')).toEqual([
    'Ten visits · Price: $99 → $109',
  ]);
});

it('says that a price went, though an equal one has an arrow', () => {
  expect(compare('Towel | €11\nLocker | €11\nEnd', 'Towel | €13\nEnd').otherPrices).toBe(true);
  expect(compare('Towel | €11\nLocker | €11\nEnd', 'Towel | €13\nLocker | €13\nEnd').otherPrices).toBe(false);
  expect(compare('Seat | €21 | €32 | €45', 'Seat | - | €21 | €32').otherPrices).toBe(true);
  const [row, newRow] = ['Fibre 250 | €24 | €34 | €19\nEnd', 'Dial-up for the holidays | €9 | €11 | €19'];
  expect(compare(row, `${newRow}\nFibre 250 | €26 | €34 | Free\nEnd`).otherPrices).toBe(true);
});

it.each([
  ['2 | Locker | €5\n3 | Sauna | €8', '2 | Racket | €7\n3 | Sauna | €9', ['€8 → €9']],
  ['1 | Locker | €5\n2 | Sauna | €8', '1 | Sauna | €8', []],
  ['• 10 visits: €46', '• 20 visits: €86', ['10 visits → 20 visits']],
  ['Only 12 tickets left, 20% off.', 'Only 9 tickets left, 25% off.', ['12 tickets → 9 tickets', '20% → 25%']],
  ['Save 10 to 20%.', 'Save 20 to 30%.', ['20% → 30%']],
  ['Call 456 between nine and five.', 'Call 999 between nine and five.', ['Call 456 → Call 999']],
  ['Price for 2026: €10', 'Price for 2027: €12', ['2026 → 2027', '€10 → €12']],
])('takes a number for no more than a part of a row’s name (%#)', (before, after, arrows) => {
  expect(compare(before, after).figures.map((figure) => `${figure.before} → ${figure.after}`)).toEqual(arrows);
});

it('takes the unit of a quantity for none of the price', async () => {
  expect((await moved('<h2>Plans</h2><ul><li>250 Mbit/s for $99</ul>')).join()).not.toContain('per s');
});

it('takes a day and a month that have changed places for a date that moved', () => {
  expect(figureMoves('It ends on 03/04/2027.', 'It ends on 04/03/2027.').forward).toMatchObject([
    { was: { text: '03/04/2027' } },
  ]);
});

it.each([true, false])(
  'says where a line stood that was both moved and reworded (by its markup: %s)',
  async (hasPlaces) => {
    const page = (included: string, extra: string) =>
      readPage(
        `<main><h1>Acme</h1><h2>Included</h2><ul>${included}<li>A router is lent to you.<li>Support is there all day.</ul><h2>Charged extra</h2><ul><li>Calls abroad are billed.<li>Paper bills are billed.${extra}</ul></main>`,
        { minLength: 0 },
      );
    const visit = (count: string) => `<li>${count} visit by a technician on the day of activation.`;
    const [before, after] = [await page(visit('A'), ''), await page('', visit('One'))];
    const { edits } = compare(
      before.text,
      after.text,
      hasPlaces ? { before: before.places, after: after.places } : undefined,
    );
    expect(edits).toMatchObject([{ kind: 'changed', under: 'Charged extra', wasUnder: 'Included' }]);
  },
);

it.each([
  '<p>Set-up costs $99</p><h2>Pro plan</h2><p>For teams.</p>',
  '<p>The installation costs $99.</p><p>Monthly invoices</p>',
  '<ul><li>Deposit $99<li>Per extra line we charge nothing</ul>',
  '<ul><li>Deposit $99<li>Monthly invoices</ul>',
  '<p>$99</p><h2>Pro plan</h2><p>For teams.</p>',
])('takes no heading or sentence that follows a price for its unit (%#)', async (html) => {
  expect(await moved(`<h2>Fees</h2>${html}`)).toEqual(['Fees: $99 → $109']);
});

it('names every line whose meaning changed when two headings change places', async () => {
  const page = (first: string, second: string) =>
    `<h2>${first}</h2><ul><li>A visit.<li>Help by phone.</ul><h2>${second}</h2><ul><li>A second line.<li>Paper bills.</ul>`;
  const { edits } = await compared(page('Included', 'Charged extra'), page('Charged extra', 'Included'));
  const lines = inTextOrder(edits).filter(({ segments }) => segments[0].text.endsWith('.'));
  expect(lines.map(({ kind, wasUnder, under }) => [kind, wasUnder, under].join())).toEqual([
    ...Array(2).fill('moved,Included,Charged extra'),
    ...Array(2).fill('moved,Charged extra,Included'),
  ]);
});

it('does not count a price that is only spelled in cents among those that went', () => {
  expect(compare('Bonus of €15.\nFee of 50 cents.', 'Bonus of €16.\nFee of €0.50.').otherPrices).toBe(false);
});

it('says that a price went, though another cell of its row has the same', () => {
  const table = (a: string, b: string) => `Plan | Monthly | Setup\nA | €19 | ${a}\nB | €20 | ${b}`;
  expect(compare(table('€19', '€25'), table('Free', '€30')).otherPrices).toBe(true);
});

it('draws no arrow from a tier before which another was put', () => {
  const { figures } = compare('Interest is 2.5% up to €10,000.', 'Interest is 3% up to €5,000, 2.5% up to €10,000.');
  expect(figures).toEqual([]);
  const both = compare(
    'Interest is 2.5% up to €10,000 and 1% above.',
    'Interest is 3% up to €5,000, 2.5% up to €10,000 and 0.5% above.',
  );
  expect(both.figures.map(({ before }) => before)).not.toContain('2.5%');
});

const arrows = (before: string, after: string) =>
  compare(before, after).figures.map((figure) => `${figure.before} → ${figure.after}`);

it.each([
  ['Breakfast\n€12\nParking\n€20', 'Breakfast\n€12\nSauna\n€25'],
  ['Tickets\nAdult ticket\n€30 each\nChild ticket\n€15 each', 'Tickets\nAdult ticket\n€30 each\nDog ticket\n€4 each'],
  ['Extras\n€12\nBreakfast\n€20\nParking', 'Extras\n€12\nBreakfast\n€25\nSauna'],
  [
    'Extras\nWi-Fi\nParking\n€20 a day for guests of the hotel',
    'Extras\nWi-Fi\nSauna\n€25 a day for guests of the hotel',
  ],
  ['Route | Class | Fare\nParis | First | €90', 'Route | Class | Fare\nParis | Business | €150'],
  ['Route | Fare | Class\nParis | €90 | First', 'Route | Fare | Class\nParis | €150 | Business'],
  ['Plan | Monthly\nBasic | €10', 'Plan | Yearly\nBasic | €100'],
  ['Basic | €10 | €100', 'Basic | €5 | €10 | €120'],
  ['Children\nMonday to Friday\n€5', 'Dogs\nMonday to Friday\n€3'],
  ['Parking\nThe price is €20 for one whole day.', 'Sauna\nThe price is €25 for one whole day.'],
  ['We offer parking in the yard. It costs €20.', 'We offer a sauna in the yard. It costs €25.'],
  ['Delivery within the city costs €5.', 'Express delivery within the city costs €9.'],
  ['Oslo | Single | €90\nOslo | Double | €120', 'Oslo | Double | €120\nOslo | Suite | €300'],
])('draws no arrow between the prices of two things: %j', (before, after) => {
  expect(arrows(before, after)).toEqual([]);
});

it.each([
  ['Breakfast\n€12\nParking\n€20', 'Breakfast\n€12\nParking\n€25', '€20 → €25'],
  ['Plan | Data | Price\nSolo | 10 GB | €20', 'Plan | Data | Price\nSolo | 20 GB | €25', '€20 → €25'],

  ['Adults pay €8, children €10.', 'Adults pay €10, children €12.', '€8 → €10'],
  ['Cards of €10, €10 or €30.', 'Cards of €10, €12 or €30.', '€10 → €12'],
  ['Fibre 250 costs nothing extra.', 'Fibre 500 costs nothing extra.', 'Fibre 250 → Fibre 500'],
])('draws an arrow where the thing is the same: %j', (before, after, arrow) => {
  expect(arrows(before, after)).toContain(arrow);
});

it.each([
  ['Vouchers of €10, €20 and €50 are sold.', 'Vouchers of €20, €50 and €100 are sold.'],
  ['Spend €50, get €5 back. Spend €100, get €15 back.', 'Spend €100, get €15 back. Spend €200, get €40 back.'],
  ['Terms of 6, 12 or 24 months.', 'Terms of 12, 24 or 36 months.'],
  ['Plan | 2026 | 2027', 'Plan | 2027 | 2028'],
])('draws no arrows along a list that has shifted: %j', (before, after) => {
  expect(arrows(before, after)).toEqual([]);
});

it.each([
  ['In Germany the delivery fee is €5.', 'In Austria the delivery fee is €8.'],
  ['The Basic plan costs only about €20 a month.', 'The Premium plan costs only about €40 a month.'],
  ['€20 for a double room with breakfast', '€35 for a double room with dinner'],
  ['The fee is €10 (monthly).', 'The fee is €100 (yearly).'],
  ['The fee is €10 (incl. VAT).', 'The fee is €8.40 (excl. VAT).'],
  ['Gold. The price is €30.', 'Silver. The price is €20.'],
  ['€10: Basic', '€15: Starter'],
])('draws no arrow where another word of the sentence was replaced: %j', (before, after) => {
  expect(arrows(before, after)).toEqual([]);
});

it.each([
  ['Adults pay €10, dogs €3.', 'Adults pay €12, cats €4.', '€10 → €12'],
  ['We like to be fair. The fee is €10.', 'We want to be fair. The fee is €12.', '€10 → €12'],
  ['For 5 users it is free.', 'For 10 users it is free.', '5 users → 10 users'],
])('keeps an arrow whose own words stay: %j', (before, after, arrow) => {
  expect(arrows(before, after)).toEqual([arrow]);
});

it('counts a price as gone whose label has another now, though a new label has the old one', () => {
  const gone = (before: string, after: string) => figureMoves(before, after).forward.map(({ was }) => was.text);
  expect(gone('Children: €5', 'Students: €5, children: €4')).toEqual(['€5']);
  expect(gone('Children: €5', 'Kids: €5')).toEqual([]);
  expect(gone('Cards of €10, €20 and €50.', 'Cards of €20, €50 and €100.')).toEqual(['€10']);
});

it('does not put a heading under the one before it', () => {
  const { edits } = compare(
    'Hardbacks:\n€20 each\nPaperbacks:\n€10 each',
    'Paperbacks:\n€11 each\nHardbacks:\n€22 each',
  );
  expect(edits.find(({ kind }) => kind === 'moved')).toMatchObject({ under: null });
});

it('shows a range whole that is written with a word', () => {
  expect(compare('Ages 6 to 12 are welcome.', 'Ages 13 to 17 are welcome.').figures).toMatchObject([
    { range: { before: '6 to 12', after: '13 to 17' } },
  ]);
});

it('draws no arrows in a table whose caption became another, and says under which the old prices stood', () => {
  const table = (currency: string, ...[a, b, c]: number[]) =>
    `Prices in ${currency}\nPlan | Price\nFree | 0.00\nMini | ${a}.00\nBasic | ${b}.00\nPlus | ${c}.00`;
  expect(arrows(table('EUR', 2, 5, 9), table('CHF', 3, 6, 11))).toEqual([]);
  expect(compare('For adults:\n• Entry costs €10.', 'For children:\n• Entry costs €5.').edits[0]).toMatchObject({
    under: 'For children:',
    wasUnder: 'For adults:',
  });
  expect(arrows('4. Fees\nEntry costs €10.', '5. Fees\nEntry costs €12.')).toEqual(['€10 → €12']);
});

it('takes no number for a price because the sentence before spoke of one', () => {
  const text = (age: number) => `Tickets cost €8. Children up to ${age} pay half.`;
  expect(compare(text(14), text(12)).figures).toMatchObject([{ topic: 'figure' }]);
});

it('gives a unit after a comma to the price that it leads up to', async () => {
  expect(await moved('<h2>Fees</h2><p>Deposit $99, per person $20.</p>')).toEqual(['Fees: $99 → $109']);
  expect(await moved('<h2>Fees</h2><p>Router $99 (monthly $2).</p>')).toEqual(['Fees: $99 → $109']);
  expect(await moved('<h2>Fees</h2><p>Deposit $20, per person $99.</p>')).toEqual(['Fees · per person: $99 → $109']);
});

it('takes no label with its value for a heading', () => {
  const list = 'Spa\nTowel: free\nLocker: €3';
  expect(compare(list, `${list}\nSauna: €12`).edits).toMatchObject([{ under: 'Spa' }]);
  const counting = 'Spa\nEnds in 5 days';
  expect(compare(counting, `${counting}\nSauna: €12`).edits).toMatchObject([{ under: 'Spa' }]);
});

it('names a row by its further cells where others have its first', async () => {
  const rows = '<tr><td>Double<td>Summer<td>$120<tr><td>Double<td>Winter<td>$99<tr><td>Suite<td>Winter<td>$99';
  expect(await moved(`<table><tr><th>Room<th>Season<th>Price${rows}</table>`)).toEqual([
    'Double · Winter · Price: $99 → $109',
    'Suite · Price: $99 → $109',
  ]);
});

it('draws no arrows along heads that have shifted', () => {
  expect(arrows('Plan | 12 months | 24 months', 'Plan | 6 months | 12 months')).toEqual([]);
});

it('takes no item of a list for the heading of the next', async () => {
  const list = (price: string) => `<ul><li>Free towels<li>Locker: €3<li>Sauna: ${price}</ul>`;
  const { edits } = await compared(list('€8'), list('€9'));
  expect(edits.map(({ under }) => under)).not.toContain('Free towels');
});

it.each([
  ['Two tickets cost €80.', 'Two tickets cost €40 each.'],
  ['It is €5 a day.', 'It is €6 a day per person.'],
  ['The bonus is 5,000 points.', 'The bonus is 5000 points.'],
  ['The bonus is 5,000 points.', 'The bonus is 5k points.'],
  ['You get 2.5 GB extra.', 'You get 2,5 GB extra.'],
  ['Notice is 60 minutes.', 'Notice is 1 hour.'],
  ['Notice is 1 day.', 'Notice is 24 hours.'],
])('draws no arrow to a share, or to another spelling: %s → %s', (before, after) => {
  expect(arrows(before, after)).toEqual([]);
});

it('draws an arrow where “a month” became “per month”', () => {
  expect(arrows('It is €5 a month.', 'It is €6 per month.')).toEqual(['€5 → €6']);
});

it.each(['20% off today', 'half price'])('does not mark “%s”, which stayed between two cuts', (kept) => {
  const { edits } = compare(`Only 12 left at ${kept}, 5 people viewing.\nEnd`, `${kept}.\nEnd`);
  expect(edits[0].segments).toContainEqual({ kind: 'same', text: expect.stringContaining(kept) });
});

it('takes no verb after an age for its unit', () => {
  expect(arrows('Children under 6 stay free.', 'Children under 12 stay free.')).toEqual(['6 → 12']);
});

it('draws no arrow between parts of a telephone number', () => {
  expect(arrows('Call 0800 123 456', 'Call 0900 123 999')).toEqual([]);
});

it('takes the line below a whole sentence for no label of its price', () => {
  expect(arrows('The fee is €10.\nConditions', 'The fee is €11.\nSmall print')).toEqual(['€10 → €11']);
});

it.each([
  ['Save up to 20% on 2 items or 30% on 3 items.', 'Save up to 30% on 3 items or 40% on 4 items.'],
  [
    'It is €5 for orders of 2 items, and €8 for orders of 3 items.',
    'It is €6 for orders of 3 items, and €9 for orders of 4 items.',
  ],
  ['Zone | Weight | Price\nEU | 2 kg | €8\nEU | 5 kg | €12', 'Zone | Weight | Price\nEU | 3 kg | €9\nEU | 5 kg | €12'],
])('draws no arrow from the price of one tier to that of another: %j', (before, after) => {
  expect(arrows(before, after)).toEqual([]);
});

it.each([
  ['Insurance costs €36 p.a.', 'Insurance costs €4 p.m.'],
  ['The trip costs €49 p.p. per night.', 'The trip costs €149 p.p. per stay.'],
  ['Parking costs €20 max. per day.', 'Parking costs €5 max. per hour.'],
  ['Der Tarif kostet 9 € inkl. Versand.', 'Der Tarif kostet 19 € inkl. Montage.'],
  ['The cable costs €8, i.e. per metre.', 'The cable costs €40, i.e. per roll.'],
  ['The locker costs €6; this is per month.', 'The locker costs €2; this is per visit.'],
  ['The locker costs €6. This is per month.', 'The locker costs €2. This is per visit.'],
  ['The order value is max. €50 for this offer.', 'The order value is min. €30 for this offer.'],
])('reads on past a stop that does not end what is said of a figure: %j', (before, after) => {
  expect(arrows(before, after)).toEqual([]);
});

it.each([
  ['Children under 12 years pay €6.', 'Children under 6 years pay €3.', ['12 years → 6 years']],
  ['Before 12:00 it costs €10.', 'Before 18:00 it costs €15.', ['12:00 → 18:00']],
  ['Room no. 1 costs €88.', 'Room no. 2 costs €99.', ['1 → 2']],
  ['Buy 2 and save 10%.', 'Buy 5 and save 25%.', ['Buy 2 → Buy 5']],
  ['It takes 3 days and costs €5.', 'It takes 5 days and costs €6.', ['€5 → €6', '3 days → 5 days']],
  ['It is €5 p.a. Dogs are welcome.', 'It is €6 p.a. Dogs are welcome.', ['€5 → €6']],
])('draws an arrow for a price only if its condition is the same: %j', (before, after, expected) => {
  expect(arrows(before, after)).toEqual(expected);
});

it('does not take a new section’s price for the old one of the section above', async () => {
  const page = (...fees: string[][]) => fees.map(([who, fee]) => `<h2>${who}</h2><p>The fee is ${fee}.</p>`).join('');
  const { figures } = await compared(
    page(['Seniors', '€5'], ['Students', '€7']),
    page(['Seniors', '€5.50'], ['Apprentices', '€5'], ['Students', '€70 a year']),
  );
  expect(figures).toContainEqual(expect.objectContaining({ place: 'Seniors', before: '€5', after: '€5.50' }));
});

it.each([
  ['1. The account fee is €36\nper year, in advance.', '1. The account fee is €4\nper month, in advance.'],
  [
    'For all holders who were students on the day that they signed up the\ncard costs €12 a year.',
    'For all holders who were pensioners on the day that they signed up the\ncard costs €6 a year.',
  ],
  ['The bonus is EUR 100.- per household.', 'The bonus is EUR 50.- per person.'],
])('reads a figure’s sentence across the ends of its lines: %j', (before, after) => {
  expect(arrows(before, after)).toEqual([]);
});

it('does not name a figure’s place after that figure', async () => {
  const loans = (term: string) =>
    `<table><tr><th>Amount<th>Term<tr><td>€5,000<td>${term}<tr><td>€9,000<td>24 months</table>`;
  const { figures } = await compared(loans('12 months'), loans('36 months'));
  expect(figures).toMatchObject([{ place: 'Term', before: '12 months' }]);
});

it('names the new price of a row that has moved past one whose name differs only in a number', () => {
  const rows = ['Fibre 100 | €19.90', 'Fibre 250 | €24.90'];
  const [before, after] = [
    [...rows, 'Fibre 500 | €29.90'],
    ['Fibre 500 | €32.90', ...rows],
  ];
  expect(arrows(before.join('\n'), after.join('\n'))).toEqual(['€29.90 → €32.90']);
});

it.each([
  [['3 nights<td>10%', '5 nights<td>15%', '7 nights<td>20%'], '10 nights<td>25%'],
  [
    ['3 March 2027<td>Jazz<td>€20', '10 March 2027<td>Jazz<td>€20', '17 March 2027<td>Comedy<td>€25'],
    '24 March 2027<td>Opera<td>€20',
  ],
])('takes a first row that goes and a last that comes for two rows: %j', async (rows, last) => {
  const read = (some: string[]) =>
    readPage(
      `<main><h1>Acme</h1><p>Welcome.</p><h2>Offers</h2><table><thead><tr><th>What<th>Terms<th>Price<tbody><tr><td>${some.join('<tr><td>')}</table><h2>More</h2><p>Ask us.</p></main>`,
      { minLength: 0 },
    );
  const [before, after] = [await read(rows), await read([...rows.slice(1), last])];
  const { edits } = compare(before.text, after.text, { before: before.places, after: after.places });
  expect(inTextOrder(edits).map(({ kind }) => kind)).toEqual(['removed', 'added']);
});

it('compares an item with the one of its name, though its unit has gone to another', async () => {
  const read = (...items: string[]) =>
    readPage(`<main><h1>Acme</h1><p>Welcome.</p><h2>Extras</h2><ul><li>${items.join('<li>')}</ul></main>`, {
      minLength: 0,
    });
  const before = await read('Second driver: €10 a day', 'Winter tyres: free');
  const after = await read('Second driver: free', 'Winter tyres: €5 a day');
  const { edits } = compare(before.text, after.text, { before: before.places, after: after.places });
  const kept = inTextOrder(edits).map(({ segments }) => segments[0]);
  expect(kept).toMatchObject(
    [/Second driver/, /Winter tyres/].map((name) => ({ kind: 'same', text: expect.stringMatching(name) })),
  );
});

it('says that prices changed where two plans have swapped their headings', async () => {
  const plan = (name: string, price: number, pages: number) =>
    `<h2>${name}</h2><p>€${price} a month</p><ul><li>${pages} pages included<li>Each further page costs €0.${price}0</ul>`;
  const read = (first: string, second: string) =>
    readPage(`<main><h1>Acme</h1><p>Welcome.</p>${plan(first, 5, 100)}${plan(second, 9, 300)}</main>`, {
      minLength: 0,
    });
  const [before, after] = [await read('Basic', 'Plus'), await read('Plus', 'Basic')];
  const { figures, otherPrices } = compare(before.text, after.text, { before: before.places, after: after.places });
  expect(otherPrices || figures.some(({ before }) => before === '€5')).toBe(true);
});

it.each([
  ['<h2>Extras</h2><ul><li>Child seat: $99 a day<li>Second driver: $5 a day</ul>', 'Extras · Child seat · a day'],
  ['<h2>Adults</h2><p>Day ticket: $5; evening ticket: $99</p>', 'Adults · evening ticket'],
  ['<h2>Tickets</h2><p>Adults, students: $99</p>', 'Tickets · Adults, students'],
  ['<h2>Tickets</h2><p>Adults: $5, students: $99</p>', 'Tickets'],
  ['<h2>Tickets</h2><p>Adults: $5 or $99 with a guide</p>', 'Tickets'],
])('names a figure by the label that stands right before it: %s', async (html, place) => {
  expect(await moved(html)).toEqual([`${place}: $99 → $109`]);
});

it.each([
  ['Parking costs $10 a night (US guests) or CHF 12.', 'Parking costs CHF 14 a night.', []],
  ['Parking costs $10 a night.', 'Parking costs CHF 14 a night, or $12.', []],
  ['Parking costs $10 a night.', 'Parking costs CHF 14 a night.', ['$10 → CHF 14']],
])('draws no arrow across currencies where one of them is on both sides: %s %s', (before, after, expected) => {
  expect(arrows(before, after)).toEqual(expected);
});

it.each([
  [['1<td>€2', '2<td>€4', '3<td>€6'], ['2<td>€3', '4<td>€5', '6<td>€7'], ['€4 → €3']],
  [['1<td>€2', '2<td>€4', '3<td>€6'], ['1<td>€2', '2<td>€4', '5<td>€6'], ['3 → 5']],
])('draws an arrow between the names of two rows only if the rest is the same: %j %j', async (old, fresh, expected) => {
  const read = (rows: string[]) =>
    readPage(
      `<main><h1>Acme</h1><p>Welcome.</p><h2>Parking</h2><table><thead><tr><th>Hours<th>Price<tbody><tr><td>${rows.join('<tr><td>')}</table></main>`,
      { minLength: 0 },
    );
  const [before, after] = [await read(old), await read(fresh)];
  const { figures } = compare(before.text, after.text, { before: before.places, after: after.places });
  expect(figures.map((figure) => `${figure.before} → ${figure.after}`)).toEqual(expected);
});

it('names the price that lost its thousands, where the language is not known', () => {
  const { forward } = figureMoves('Die Wohnung kostet 1.250 € pro Woche.', 'Die Wohnung kostet 1,25 € pro Woche.');
  expect(forward).toMatchObject([{ was: { text: '1.250 €', values: ['1250 EUR'] }, now: { text: '1,25 €' } }]);
  expect(figureMoves('The prize is €10.', 'The prize is €10,000.').forward).toMatchObject([
    { was: { text: '€10' }, now: { text: '€10,000' } },
  ]);
  expect(figureMoves('The prize is €10,000.', 'The prize is 10000 EUR.').forward).toEqual([]);
});

const [INCLUDED, EXCLUDED] = [
  '<ul><li>Seat reservation<li>Bike transport, worth €5.00<li>Lounge access</ul>',
  '<ul><li>Meals<li>Parking at €8.00 a day</ul>',
];
async function editsUnder(first: string, second: string) {
  const read = (html: string) => readPage(`<main><h1>Acme</h1><p>Welcome.</p>${html}</main>`, { minLength: 0 });
  const before = await read(`<h2>Included</h2>${INCLUDED}<h2>Not included</h2>${EXCLUDED}<h2>Fees</h2><p>None.</p>`);
  const after = await read(`${first}${INCLUDED}${second}${EXCLUDED}<h2>Fees</h2><p>None.</p>`);
  const { edits } = compare(before.text, after.text, { before: before.places, after: after.places });
  return inTextOrder(edits).map(({ kind, segments }) => `${kind} ${segments.map(({ text }) => text).join('')}`);
}

it('takes the first item of a list for no title of the others', async () => {
  expect((await editsUnder('<h2>Included</h2>', '')).join()).not.toContain('Bike');
});

it('names a price with a unit that has come under another heading', async () => {
  expect((await editsUnder('<h2>Not included</h2>', '<h2>Included</h2>')).join()).toMatch(/moved [-• ]*Parking/);
});

it('takes the first item of a list for the title of its bare price', async () => {
  const plan = (name: string, price: string) => `<ul><li>${name}<li>from ${price} a month<li>Support</ul>`;
  expect(await moved(plan('Start', '$9') + plan('Connect', '$99'))).toEqual(['Connect · a month: $99 → $109']);
});

it.each([
  ['$29 ($99 a year)', 'Monthly, in “$29 ($109 a year)”'],
  ['Free with orders over $99', 'Monthly, in “Free with orders over $109”'],
  ['was $99, now $48', 'Monthly, in “was $109, now $48”'],
  ['$99 ($900 a year)', 'Monthly'],
  ['from $99', 'Monthly'],
  ['<del>$120</del> $99', 'Monthly'],
  ['$50–$99', 'Monthly'],
])('takes only the figure that a cell opens with for that of its column: %s', async (cell, head) => {
  const [first] = await moved(`<table><tr><th>Plan<th>Monthly<tr><td>Gold<td>${cell}<tr><td>Tin<td>$5</table>`);
  expect(first).toBe(`Gold · ${head}: $99 → $109`);
});

it('draws no arrow between the prices of two items of a list whose labels changed places', async () => {
  const read = (...items: string[]) =>
    readPage(`<main><h1>Acme</h1><p>Welcome.</p><h2>Delivery</h2><ul><li>${items.join('<li>')}</ul></main>`, {
      minLength: 0,
    });
  const [before, after] = [
    await read('Germany', '€4.90', 'Austria', '€8.90'),
    await read('Austria', '€4.90', 'Germany', '€9.90'),
  ];
  const { figures } = compare(before.text, after.text, { before: before.places, after: after.places });
  expect(figures.map((figure) => `${figure.before} → ${figure.after}`)).not.toContain('€8.90 → €9.90');
});

it.each([
  ['<h2>Notes</h2><p>From 2026: $99</p>', 'Notes · From 2027 (was 2026)'],
  ['<h2>Prices 2026</h2><p>The fee is $99.</p>', 'Prices 2027 (was 2026)'],
  ['<h2>Prices 2025</h2><p>The fee is $99 from 2026.</p>', 'Prices 2025'],
])('does not put an old price under the year of the new one: %s', async (html, place) => {
  const read = (source: string) => readPage(`<main><h1>Acme</h1>${source}</main>`, { minLength: 0 });
  const [before, after] = [await read(html), await read(html.replace('2026', '2027').replace('$99', '$$109'))];
  const { figures } = compare(before.text, after.text, { before: before.places, after: after.places });
  expect(figures.find(({ before }) => before === '$99')?.place).toBe(place);
});

it.each([
  ['Fee: €10–€20 a month', 'Fee: €12–€22 a month', 'Fee: €10–€20 → €12–€22'],
  ['Coffee costs €5 per 100 g.', 'Coffee costs €6 per 250 g.', '€5 per 100 g → €6 per 250 g'],
  ['Coffee costs €5 per 100 g.', 'Coffee costs €6 per 100 g.', '€5 → €6'],
  ['It is €50 for 1 year.', 'It is €90 for 2 years.', '€50 for 1 year → €90 for 2 years'],
  ['You get 2 x €5 vouchers.', 'You get 3 x €5 vouchers.', '2 x €5 → 3 x €5'],
  ['A bag is 55 x 40 x 20 cm.', 'A bag is 55 x 35 x 20 cm.', '55 x 40 x 20 cm → 55 x 35 x 20 cm'],
  ['The ratio is 1:2.', 'The ratio is 1:3.', '1:2 → 1:3'],
  ['It lasts 1 year 6 months.', 'It lasts 2 years 3 months.', '1 year 6 months → 2 years 3 months'],
  ['A ride is 5 euros 50.', 'A ride is 6 euros 20.', '5 euros 50 → 6 euros 20'],
])('heads a card with one arrow for figures that belong together: %s', (before, after, arrow) => {
  const words = figuresOf(compare(before, after))?.map((part) => (typeof part === 'string' ? part : part.text));
  expect(words?.join('')).toBe(arrow);
});

it('does not take a period for the price of the cell that it opens', async () => {
  const read = (months: number) =>
    readPage(
      `<h1>Acme</h1><table><tr><th>Plan<th>Price<tr><td>Gold<td>${months} months free, then €10<tr><td>Tin<td>€5`,
      { minLength: 0 },
    );
  const [before, after] = [await read(12), await read(24)];
  expect(compare(before.text, after.text, { before: before.places, after: after.places }).figures).toMatchObject([
    { place: 'Gold · Price, in “24 months free, then €10”' },
  ]);
});

it.each([
  ['1 May: €5', '3 May: €7'],
  ['Gold\n€10\n€100', 'Gold\n€120'],
  ['Gold\nEntry €10', 'Gold\nEntry €4\nEntry €12'],
])('draws no arrow to a price of another day, or where several could be its forerunner: %j', (before, after) => {
  expect(compare(before, after).figures.filter(({ topic }) => topic === 'money')).toEqual([]);
});

it('names every line that came under another heading, though all lines there have a unit', async () => {
  const lines = [
    'The first pay €12 a month.',
    'It is valid until May.',
    'The second pay €14 a month.',
    'Their guests pay €5 per visit.',
  ];
  const read = (first: string, second: string) =>
    readPage(
      `<h1>Acme</h1><h2>${first}</h2><p>${lines[0]}<p>${lines[1]}<h2>${second}</h2><p>${lines[2]}<p>${lines[3]}<h2>Extras</h2><p>None.`,
      { minLength: 0 },
    );
  const [before, after] = [await read('Students', 'Seniors'), await read('Seniors', 'Students')];
  const { edits } = compare(before.text, after.text, { before: before.places, after: after.places });
  expect(edits.filter(({ wasUnder }) => wasUnder).map(({ segments }) => segments[0]?.text)).toEqual(lines);
});

it('samples a short line whole where its changed words would begin or end inside brackets', () => {
  const after = 'Popcorn is €5.50 (small), €6.50 (medium) or €7.50 (large).';
  expect(sampleOf(compare('Popcorn is €5.50 (medium) or €6.50 (large).', after))).toBe(`a line became “${after}”`);
});

it('names a price that came under the heading before its own, which went', async () => {
  const read = (heading: string) =>
    readPage(
      `<h1>Acme</h1><h2>Adults</h2><p>Entry costs €12 for each visit.${heading}<p>Entry costs €6 for each visit.<h2>Extras</h2><p>None.`,
      { minLength: 0 },
    );
  const [before, after] = [await read('<h2>Children</h2>'), await read('')];
  const { edits } = compare(before.text, after.text, { before: before.places, after: after.places });
  expect(edits.filter(({ kind }) => kind === 'moved')).toMatchObject([{ under: 'Adults', wasUnder: 'Children' }]);
});
