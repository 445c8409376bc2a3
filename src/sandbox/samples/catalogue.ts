import type { Sample } from './texts.js';

export const SHARING_PARTNER = 'Meridian Rail';
/** On every page of the sharing partner. */
export const SHARED_PARAGRAPH =
  'Tickets bought under this offer can be exchanged free of charge until 48 hours before departure.';

const PLACES = ['Coast', 'Highland', 'Lakeside', 'Old Town', 'Valley', 'Harbour'];
const TICKETS = ['day return', 'weekend pass', 'family ticket', 'night train', 'season ticket'];
const DEALS = ['welcome offer', 'student deal', 'family bundle', 'annual plan', 'weekend special'];
const OTHER_PARTNERS = [
  'Alder Books',
  'Brightwater Spa',
  'Copperleaf Coffee',
  'Dunmore Cycles',
  'Evenfall Cinemas',
  'Foxglove Florists',
  'Greyrock Outdoor',
  'Hollowpine Camping',
  'Inkwell Printing',
  'Juniper Opticians',
  'Kestrel Car Hire',
];

const slug = (words: string): string => words.toLowerCase().replaceAll(' ', '-');

function offer(partner: string, title: string, number: number): Sample {
  const name = `${partner} ${title}`;
  const shared =
    partner === SHARING_PARTNER
      ? SHARED_PARAGRAPH
      : `${partner} may withdraw this offer with ${2 + (number % 5)} weeks' notice.`;
  return {
    url: `https://${slug(partner)}.partners.example/offers/${slug(title)}`,
    name,
    partner,
    text: `# ${name}
Members pay €${12 + number}.50 for the ${title}, instead of the usual €${20 + number}.00.

## Conditions
- Quote the code MEMBER${100 + number} when you order, online or at the counter.
- Each member may use the offer ${2 + (number % 4)} times a year. It cannot be transferred or paid out in cash.
- The offer cannot be combined with any other discount.

${shared}`,
  };
}

/** 80 offers of 12 partners: 30 of one, and 4 or 5 of each of the others. */
export const CATALOGUE: Sample[] = [
  ...PLACES.flatMap((place) => TICKETS.map((ticket) => ({ partner: SHARING_PARTNER, title: `${place} ${ticket}` }))),
  ...OTHER_PARTNERS.flatMap((partner, index) => DEALS.slice(0, index < 6 ? 5 : 4).map((title) => ({ partner, title }))),
].map(({ partner, title }, number) => offer(partner, title, number));

export const CATALOGUE_CSV = [
  'url,name,partner',
  ...CATALOGUE.map(({ url, name, partner }) => `${url},${name},${partner}`),
  '',
].join('\r\n');
