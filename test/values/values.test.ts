import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fieldTypes } from '../../src/core/rule.js';
import { valuesOf } from '../../src/values/values.js';

/** Language (`-` for none), the text, and then each value that it can mean. */
const cases = {
  number: [
    ['en', '1,299.50', '1299.5'],
    ['de', '1.299', '1299'],
    ['en', '1.299', '1.2990'],
    ['de', '9.99', '9.99'],
    ['fr', '1\u202f299,5', '1299.5'],
    ['de-CH', "1'299.50", '1299.5'],
    ['en-IN', '1,29,999', '129999'],
    ['-', '1,299', '1299', '1.2990'],
    ['-', '0,125', '0.125'],
    ['en', 'up to 5 devices', '5'],
    ['en', '−3', '-3'],
    ['en', '5 m', '5'],
    ['en', '1.5 million', '1500000'],
    ['en', '1.5e3', '1500'],
    ['en', '12345678901234567890123', '12345678901234567890123'],
    ['en', '10-20', '10', '20'],
    ['en', '1.2.3'],
    ['en', 'many'],
  ],
  money: [
    ['de', '1.299,00 €', '1299 EUR'],
    ['de', '12,- Euro', '12 EUR'],
    ['en', 'from £9.99/month*', '9.99 GBP'],
    ['en', '2 for $16', '16 $'],
    ['en', '$5 CAD', '5 CAD'],
    ['en', 'USD1,000', '1000 USD'],
    ['en', '99p', '0.99 GBP'],
    ['en', '€2m', '2000000 EUR'],
    ['en', '€2m/year', '2000000 EUR'],
    ['en', '€2 m²', '2 EUR'],
    ['en', '€2 m^2', '2 EUR'],
    ['en', '€25 m/m', '25 EUR'],
    ['en', '£25 p/m', '25 GBP'],
    ['en', '£25p/m', '25 GBP'],
    ['en', '€120 p.a.', '120 EUR'],
    ['en', '120 p.a.'],
    ['en', 'all 5p/min', '0.05 GBP'],
    ['en', '$9^99', '9.99 $'],
    ['en', '$1,299^99', '1299.99 $'],
    ['de', '9,^99 €', '9.99 EUR'],
    ['fr', '9€^99', '9.99 EUR'],
    ['de', '49^1 €', '49 EUR'],
    ['de', '9,99^12 €', '9.99 EUR'],
    ['en', '-€5', '-5 EUR'],
    ['en', 'Basic - €5', '5 EUR'],
    ['en', 'all 3 for €5', '5 EUR'],
    ['fr', '9€99', '9.99 EUR'],
    ['fr', '1 299,99 € TTC', '1299.99 EUR'],
    ['es', '1.299 euros', '1299 EUR'],
    ['es-MX', '$1,299', '1299 $'],
    ['pl', '1 299,00 zł', '1299 PLN'],
    ['de', 'kostenlos', '0'],
    ['-', '9.99', '9.99'],
    ['-', '€1.299', '1.2990 EUR', '1299 EUR'],
    ['en', '€10–20', '10 EUR', '20 EUR'],
    ['en', '~~€10~~ €8', '10 EUR', '8 EUR'],
    ['en', '30 days'],
    ['en', 'on request'],
  ],
  percent: [
    ['de', '12,5 %', '12.5%'],
    ['en', '20 per cent off 2 nights', '20%'],
    ['es', '21 por ciento', '21%'],
    ['-', '7', '7%'],
    ['en', '10–20%', '10%', '20%'],
    ['en', '€5'],
  ],
  date: [
    ['en', 'Sunday, May 3rd, 2026', '2026-05-03'],
    ['en', '3 Sept. 2026', '2026-09-03'],
    ['de', '3. März 2026', '2026-03-03'],
    ['de', '03.05.26', '2026-05-03'],
    ['de', 'bis 3.5.', '--05-03'],
    ['fr', '1er août 2026', '2026-08-01'],
    ['es', '3 de mayo de 2026', '2026-05-03'],
    ['pl', '3 października 2026 r.', '2026-10-03'],
    ['ja', '2026年5月3日', '2026-05-03'],
    ['de', 'May 3, 2026', '2026-05-03'],
    ['-', '3 maja 2026', '2026-05-03'],
    ['-', '2026-05-03T10:00:00Z', '2026-05-03'],
    ['en', 'ends 3 May', '--05-03'],
    ['en-US', '03/05/2026', '2026-03-05'],
    ['en-GB', '03/05/2026', '2026-05-03'],
    ['fr', '03/05/2026', '2026-05-03'],
    ['en', '03/05/2026', '2026-05-03', '2026-03-05'],
    ['en', '13/05/2026', '2026-05-13'],
    ['en', '1–31 May 2026', '2026-05-01/2026-05-31'],
    ['en', 'May 1-31, 2026', '2026-05-01/2026-05-31'],
    ['de', 'vom 20. Dezember bis zum 6. Januar 2027', '2026-12-20/2027-01-06'],
    ['de', '01.05.–31.05.2026', '2026-05-01/2026-05-31'],
    ['fr', 'du 1er au 15 juin 2026', '2026-06-01/2026-06-15'],
    ['en', '3 May 2026 or 4 May 2026', '2026-05-03', '2026-05-04'],
    ['en', '29 February 2026'],
    ['en', 'May 2026'],
  ],
  time: [
    ['en', '5:30 p.m.', '17:30'],
    ['en', '12am', '00:00'],
    ['en', '9am to 5pm', '09:00-17:00'],
    ['en', '9–5pm', '09:00-17:00'],
    ['en', '2–5pm', '14:00-17:00'],
    ['en', 'between noon and midnight', '12:00-24:00'],
    ['en', '22:00–02:00', '22:00-02:00'],
    ['de', 'von 9 bis 17.30 Uhr', '09:00-17:30'],
    ['de', '9–12 und 14–18 Uhr', '09:00-12:00,14:00-18:00'],
    ['de', '8 Uhr abends', '20:00'],
    ['fr', 'de 9h à 17 h 30', '09:00-17:30'],
    ['es', 'de 9:00 a 14:00 h', '09:00-14:00'],
    ['es', 'de 9 a 5 de la tarde', '09:00-17:00'],
    ['pl', 'od 9:00 do 17:00', '09:00-17:00'],
    ['en', '24/7', '00:00-24:00'],
    ['en', '9–5', '09:00-17:00', '09:00-05:00'],
    ['en', '25:00'],
    ['en', '30 days'],
    ['en', '48h'],
  ],
  weekdays: [
    ['en', 'Monday to Friday', 'Mon-Fri'],
    ['en', 'Mon–Fri, 9am–5pm', 'Mon-Fri'],
    ['en', 'Mondays, Tuesdays & Thurs.', 'Mon-Tue,Thu'],
    ['en', 'Fri-Mon', 'Mon,Fri-Sun'],
    ['en', 'every day except Sunday', 'Mon-Sat'],
    ['en', 'weekends only', 'Sat-Sun'],
    ['de', 'Mo.–Do. und So.', 'Mon-Thu,Sun'],
    ['de', 'montags bis freitags', 'Mon-Fri'],
    ['de', 'täglich außer Dienstag', 'Mon,Wed-Sun'],
    ['de', 'Mon-Fri', 'Mon-Fri'],
    ['fr', 'du lundi au vendredi', 'Mon-Fri'],
    ['fr', '7j/7', 'Mon-Sun'],
    ['es', 'de lunes a miércoles y sábados', 'Mon-Wed,Sat'],
    ['es', 'L-V', 'Mon-Fri'],
    ['pl', 'od poniedziałku do piątku', 'Mon-Fri'],
    ['pl', 'pn.-pt.', 'Mon-Fri'],
    ['de', 'werktags', 'Mon-Fri', 'Mon-Sat'],
    ['-', 'So', 'Sun', 'Sat'],
    ['en', 'closed on Monday'],
    ['en', '1-5'],
  ],
};

describe.each(Object.entries(cases))('%s', (type, rows) => {
  it.each(rows)('%s: %s', (language, written, ...values) => {
    expect(valuesOf(type, written, language === '-' ? undefined : language)).toEqual(values);
  });

  it('reads each canonical value as itself, in every language', () => {
    for (const value of rows.flatMap((row) => row.slice(2))) {
      for (const language of [undefined, 'en-US', 'de', 'fr', 'es', 'pl', 'ja', 'tlh']) {
        expect(valuesOf(type, value, language), `${value} in ${language}`).toEqual([value]);
      }
    }
  });
});

it('reads back the amounts and dates that Intl writes', () => {
  const language = fc.constantFrom('en-US', 'en-GB', 'de', 'de-CH', 'fr', 'es', 'pl', 'it', 'nl', 'pt');
  const day = fc.date({ min: new Date('2000-01-01'), max: new Date('2099-01-01'), noInvalidDate: true });
  const dateStyle = fc.constantFrom('long', 'medium', 'short');
  fc.assert(
    fc.property(language, fc.nat(1e9), day, dateStyle, (language, cents, day, dateStyle) => {
      const amount = (cents / 100).toLocaleString(language, { style: 'currency', currency: 'EUR' });
      expect(valuesOf('money', amount, language), amount).toEqual([`${cents / 100} EUR`]);
      const date = day.toLocaleDateString(language, { dateStyle, timeZone: 'UTC' });
      expect(valuesOf('date', date, language), date).toEqual([day.toISOString().slice(0, 10)]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('takes any text and any language', () => {
  fc.assert(
    fc.property(fc.constantFrom(...fieldTypes), fc.string({ unit: 'binary' }), fc.string(), (type, text, language) => {
      expect(valuesOf(type, text, language)).not.toContainEqual(expect.stringMatching(/NaN|undefined/));
    }),
    { seed: 1 },
  );
});
