// The test's own account of what the partners show, what Smallprint was served, and what the team accepted.
import { makePdf } from '../../src/sandbox/samples/pdf.js';
import { type Page, sendPage, type Site } from '../../src/sandbox/site/server.js';
import { makeDocx, makeXlsx, paragraph, row } from '../support/office.js';
import { terms } from '../support/world.js';

const FILLER = 'These conditions apply to every order that is placed with this invented company, in any of its shops.';
const typed = (type: string, body: Page['body']): Page => ({ headers: { 'content-type': type }, body });
const download = (body: Buffer) => typed('application/octet-stream', body);
const pdf = (line: string) => typed('application/pdf', makePdf(['Conditions', FILLER, FILLER.toUpperCase(), line]));
const page = (price: number, ...more: string[]): Page => ({
  body: terms(`It costs €${price} a month.`, 'Subscribe to our newsletter.', ...more),
});

/** For each kind of source: its rule, and its page at a price. */
export const KINDS = {
  text: { rule: {}, at: ({ price }) => page(price) },
  auto: { rule: { watch: 'auto' }, at: ({ price }) => page(price) },
  documents: {
    rule: { follow: ['documents'] },
    at: ({ price, file }) => page(price, `<a href="${file}">Conditions</a>`),
  },
  pdf: { rule: { watch: 'pdf' }, at: ({ price }) => pdf(`It costs €${price} a month.`) },
  docx: {
    rule: { watch: 'auto' },
    at: async ({ price }) =>
      download(await makeDocx([FILLER, FILLER, `It costs €${price} a month.`].map((line) => paragraph(line)).join(''))),
  },
  xlsx: {
    rule: { watch: 'auto' },
    at: async ({ price }) =>
      download(
        await makeXlsx({ Prices: `<sheetData>${row([FILLER, FILLER]) + row(['Month', `€${price}`])}</sheetData>` }),
      ),
  },
  rendered: {
    rule: { render: true },
    at: ({ price }) => ({
      body: `${terms('<b id=price></b>')}<script>price.textContent = 'It costs €' + ${price}</script>`,
    }),
  },
  json: {
    rule: { watch: 'json' },
    at: ({ price }) => typed('application/json', JSON.stringify({ price: `€${price}` })),
  },
  markup: { rule: { watch: 'markup', select: 'main' }, at: ({ price }) => page(price) },
  bytes: { rule: { watch: 'bytes' }, at: ({ price }) => download(Buffer.from(`\0\x01\x02${price}`)) },
  index: {
    rule: { watch: 'sentinels', items: 'li', key: '.' },
    at: ({ price }) => ({ body: `<ul><li>Tariff at €${price}</li></ul>` }),
  },
  manual: { rule: { watch: 'manual' }, at: () => ({ status: 403 }) },
} satisfies Record<string, { rule: object; at: (offer: Offer) => Page | Promise<Page> }>;

export const BREAKAGES = {
  gone: { status: 404 },
  busy: { status: 503 },
  screen: { status: 403, body: '<title>Just a moment...</title><p>Verify you are human. Checking your browser.</p>' },
  front: { status: 302, headers: { location: '/' } },
} satisfies Record<string, Page>;

let lastPrice = 1000;
/** No two are the same, so a price in a message tells which change that is about. */
export const newPrice = () => ++lastPrice;

export class Offer {
  price = newPrice();
  /** In the document behind the page. */
  fee = newPrice();
  file = '';
  broken: keyof typeof BREAKAGES | null = null;
  documentBroken = false;

  /** What the latest loads were served. */
  read: { price?: number; fee?: number } = {};
  accepted: Offer['read'] | null = null;
  /** A load has found the page or its document missing or shut, or the address is new, and none has read it since. */
  unread = true;
  checked = false;
  ended = false;

  constructor(
    readonly id: string,
    readonly kind: keyof typeof KINDS,
    readonly partner: string,
    private readonly site: Site,
  ) {
    this.moveDocument();
  }

  get differs() {
    return this.read.price !== this.accepted?.price || this.read.fee !== this.accepted?.fee;
  }

  private url(path: string) {
    return this.site.url(path, `${this.partner}.sites.example`);
  }

  /** Serves it at a new address, and gives that. */
  publish() {
    this.unread = true;
    return this.site.serve(this.url(`/${this.id}-${newPrice()}`), async (request, response) => {
      if (this.broken) this.unread ||= this.broken !== 'busy';
      else [this.read, this.unread] = [{ ...this.read, price: this.price }, false];
      sendPage(
        this.broken ? BREAKAGES[this.broken] : { ...(await KINDS[this.kind].at(this)), etag: true },
        request,
        response,
      );
    });
  }

  moveDocument() {
    if (this.file) this.site.remove(this.file);
    this.file = this.site.serve(this.url(`/conditions-${newPrice()}.pdf`), (request, response) => {
      if (this.documentBroken) this.unread = true;
      else this.read = { ...this.read, fee: this.fee };
      sendPage(this.documentBroken ? BREAKAGES.gone : pdf(`Leaving costs €${this.fee}.`), request, response);
    });
  }
}
