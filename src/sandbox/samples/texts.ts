// Invented pages. In their text a line is a paragraph; `#` and `##` begin headings, `-` a list item and `*` a
// footnote; `|` stands between the cells of a table; and a line `[words](address)` is a link.

export interface Sample {
  url: string;
  name: string;
  partner: string;
  text: string;
  /** Its tables are not in the page: a script fetches them. */
  scripted?: true;
}

export const OFFER: Sample = {
  url: 'https://www.acme.example/offers/summer',
  name: 'Acme summer offer',
  partner: 'Acme',
  text: `# Acme summer offer
Get Acme Fibre 500 for €29.90 a month for your first year, with the router included.*

## Terms of the offer
- The offer is open to new residential customers who order online.
- You may cancel within 30 days of activation and receive a full refund.
- The minimum term is 12 months. After that, you may leave with one month's notice.
- The offer cannot be combined with any other discount or voucher.

## Prices
Plan | First year | Afterwards | Activation
Fibre 250 | €24.90 | €34.90 | €19.00
Fibre 500 | €29.90 | €44.90 | Free
Fibre 1000 | €39.90 | €59.90 | Free

* The router remains the property of Acme. If it is not returned when the contract ends, a fee of €79.00 is charged.`,
};

/** Not a partner's: it is what we say about Acme's offer. */
export const OUR_PAGE: Sample = {
  url: 'https://www.members.example/best-fibre-deals',
  name: 'Best fibre deals',
  partner: 'Members’ Club',
  text: `# Best fibre deals
Our tip: Acme Fibre 500 for only 29.90 EUR a month. The router is included.
Not sure yet? Acme gives you a 30-day trial, with a full refund.
You are bound for one year, which is shorter than with most providers.`,
};

export const SECOND_OFFER: Sample = {
  url: 'https://www.borealis.example/partners/weekday-stay',
  name: 'Borealis weekday stay',
  partner: 'Borealis Hotels',
  text: `# Borealis weekday stay
Members of partner programmes save 20% on a double room, with breakfast for two.

## Conditions
- Valid for stays from Monday to Thursday, outside public holidays.
- Book at least 7 days before arrival, and show your membership card at the desk.
- Cancellation is free until 18:00 on the day before arrival. After that, the first night is charged.
- At most 2 rooms can be booked at this rate for each member.

* Local tourist tax of €3.50 for each guest and night is not included.`,
};

/** Replaced at each load by a number that has grown. */
export const VISITORS = '{visitors}';

export const COUNTER: Sample = {
  url: 'https://www.cobalt.example/membership',
  name: 'Cobalt gym membership',
  partner: 'Cobalt Gyms',
  text: `# Cobalt gym membership
Train at any Cobalt gym for €19.00 a month, with no joining fee for members of partner programmes.
This page has had ${VISITORS} visitors.

## What is included
- Entry to all gyms from 06:00 to 23:00, every day of the week.
- Two group classes a week. Further classes cost €4.00 each.
- You may pause your membership for up to 8 weeks a year at no charge.`,
};

export const SCRIPTED: Sample = {
  url: 'https://www.ember.example/pricing',
  name: 'Ember mobile prices (from a script)',
  partner: 'Ember Mobile',
  scripted: true,
  text: `# Ember mobile prices
Plan | Data | Each month
Spark | 10 GB | €9.00
Flame | 40 GB | €15.00
Blaze | Unlimited | €25.00

Every plan has unlimited calls and texts at home, and you keep your number when you switch to us.
You can move to a larger plan whenever you like, and to a smaller one at the end of any billing period.`,
};

export const PRICE_LIST: Sample = {
  url: 'https://www.acme.example/documents/price-list.pdf',
  name: 'Acme price list',
  partner: 'Acme',
  text: `Acme price list
Sample data. All prices include VAT.
Visit by a technician: €69.00
Moving your connection to a new address: €49.00
Replacement router: €79.00
Paper invoice: €2.50 each
Reminder for a late payment: €5.00
Calls to mobile numbers: €0.19 a minute
Prices hold until a new list is published.`,
};

export const CONDITIONS: Sample = {
  url: 'https://www.dovetail.example/documents/bonus-conditions.pdf',
  name: 'Dovetail bonus: the conditions (PDF)',
  partner: 'Dovetail Bank',
  text: `Conditions of the welcome bonus
1. The offer is open to new customers who are at least 18 years old.
2. At least €1,000 must be paid into the account each month.
3. The bonus is paid after 3 months.
4. It must be paid back if the account is closed within 24 months.
Sample data.`,
};

export const BONUS: Sample = {
  url: 'https://www.dovetail.example/accounts/welcome-bonus',
  name: 'Dovetail welcome bonus',
  partner: 'Dovetail Bank',
  text: `# Dovetail welcome bonus
Open a Dovetail current account and get a bonus of €100, with a free debit card and no monthly fee.
It takes ten minutes online, and we move your standing orders from your old bank for you.

[Conditions of the bonus](${CONDITIONS.url})`,
};
