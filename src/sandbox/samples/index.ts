import { Refusal } from '../../core/refusal.js';
import { type Instant, iso } from '../../core/time.js';
import { type Page, sendPage, type Site } from '../site/server.js';
import { type Breakage, brokenPage, frontPage, redirectsOf } from './breakages.js';
import { CATALOGUE, CATALOGUE_CSV, SHARED_PARAGRAPH, SHARING_PARTNER } from './catalogue.js';
import { article, articleWithScript, sitePage, tablesOf } from './layout.js';
import { makePdf } from './pdf.js';
import { indexPage, type Notice, NOTICES, noticeUrl, REGULATOR } from './regulator.js';
import {
  BONUS,
  CONDITIONS,
  COUNTER,
  OFFER,
  OUR_PAGE,
  PRICE_LIST,
  type Sample,
  SCRIPTED,
  SECOND_OFFER,
  VISITORS,
} from './texts.js';

export { type Breakage, makePdf, type Sample };

export interface SamplePage extends Sample {
  breakage: Breakage | null;
}

/** A page as it is sent, or as its script has built it. */
type Render = (state: 'sent' | 'built') => Page;

const pdfPage = (lines: string[]): Page => ({
  headers: { 'content-type': 'application/pdf' },
  body: makePdf(lines),
  etag: true,
});

const tablesUrl = (url: string): string => `${url}/tables`;

/** The invented partners' pages on a site, and the ways to change them. */
export class Samples {
  /** These are as first published. `page(url)` gives the present state. */
  readonly offer = OFFER;
  readonly secondOffer = SECOND_OFFER;
  readonly ourPage = OUR_PAGE;
  readonly counter = COUNTER;
  readonly priceList = PRICE_LIST;
  /** A page, and the PDF that it links to. */
  readonly bonus = BONUS;
  readonly conditions = CONDITIONS;
  readonly scripted = SCRIPTED;
  readonly catalogue = CATALOGUE;
  /** Lists the catalogue, for an import. */
  readonly csv = CATALOGUE_CSV;
  /** Its documents are `#documents tbody tr`, with the cells `.reference`, `.title` (a link) and `.published`. */
  readonly regulator = REGULATOR;
  readonly sharingPartner = SHARING_PARTNER;

  #sharedParagraph = SHARED_PARAGRAPH;
  #visitors = 48_210;
  readonly #pages = new Map<string, SamplePage>();
  readonly #notices: Notice[] = [];
  readonly #served = new Map<string, Render>();

  constructor(private readonly site: Site) {
    for (const sample of [
      OFFER,
      OUR_PAGE,
      SECOND_OFFER,
      COUNTER,
      PRICE_LIST,
      BONUS,
      CONDITIONS,
      SCRIPTED,
      ...CATALOGUE,
    ])
      this.publish(sample);
    for (const notice of NOTICES.toReversed()) this.#publishNotice(notice);
    this.#serve(REGULATOR.url, () => ({ body: indexPage(this.#notices), etag: true }));
  }

  /** The partners', without our own. */
  get pages(): SamplePage[] {
    return [...this.#pages.values()].filter(({ url }) => url !== OUR_PAGE.url);
  }

  get sharedParagraph(): string {
    return this.#sharedParagraph;
  }

  page(url: string): SamplePage {
    const page = this.#pages.get(url);
    if (!page) throw new Refusal('unknown', `There is no sample page at ${url}.`);
    return page;
  }

  /** What a visit to the address gives now, after redirects and scripts, if it is a sample's. */
  visit(url: string): Page | undefined {
    const page = this.#served.get(url)?.('built');
    return typeof page?.headers?.location === 'string' ? this.visit(page.headers.location) : page;
  }

  publish(sample: Sample): void {
    this.#pages.set(sample.url, { ...sample, breakage: null });
    this.#serve(sample.url, (state) => this.#render(this.page(sample.url), state));
    if (sample.scripted) {
      // It is also asked for by the page that has moved to another host.
      const headers = { 'access-control-allow-origin': '*' };
      this.#serve(tablesUrl(sample.url), () => ({ body: tablesOf(this.page(sample.url).text), headers }));
    }
    const { front_page: front, ...elsewhere } = redirectsOf(sample.url);
    this.#serve(front, () =>
      frontPage(
        sample.partner,
        this.pages.filter(({ url }) => url.startsWith(front)).map(({ name }) => name),
      ),
    );
    for (const url of Object.values(elsewhere))
      this.#serve(url, (state) => this.#render({ ...this.page(sample.url), breakage: null }, state));
  }

  /** Also mends the page, unless it has only moved. */
  edit(url: string, text: string): void {
    const page = this.page(url);
    const hasMoved = page.breakage === 'new_address' || page.breakage === 'other_host';
    this.#pages.set(url, { ...page, text, breakage: hasMoved ? page.breakage : null });
  }

  /** Null mends the page. */
  setBreakage(url: string, breakage: Breakage | null): void {
    this.#pages.set(url, { ...this.page(url), breakage });
  }

  /** Changes the paragraph on every page that still has it. */
  editSharedParagraph(typed: string): void {
    const paragraph = typed.replace(/\s+/g, ' ').trim();
    if (!paragraph) throw new Refusal('invalid', 'The shared paragraph cannot be empty.');
    for (const page of this.pages.filter(({ partner }) => partner === SHARING_PARTNER)) {
      const lines = page.text.split('\n').map((line) => (line === this.#sharedParagraph ? paragraph : line));
      this.#pages.set(page.url, { ...page, text: lines.join('\n') });
    }
    this.#sharedParagraph = paragraph;
  }

  /** Adds a document to the regulator's index, and gives its address. */
  addDocument(title: string, published: Instant): string {
    const notice = { reference: `G-${101 + this.#notices.length}`, title, published: iso(published).slice(0, 10) };
    this.#publishNotice(notice);
    return noticeUrl(notice);
  }

  #publishNotice(notice: Notice): void {
    this.#notices.unshift(notice);
    this.#serve(noticeUrl(notice), () =>
      pdfPage([notice.title, `Guidance ${notice.reference}. An invented document.`]),
    );
  }

  #render(page: SamplePage, state: 'sent' | 'built'): Page {
    const { url, name, partner, text, breakage } = page;
    if (breakage) return brokenPage(breakage, page);
    if (url.endsWith('.pdf')) return pdfPage(text.split('\n'));
    const counted = text.replaceAll(VISITORS, () => String((this.#visitors += 7)));
    // A partner who moves a document mends the link to it.
    const linked = counted.replace(/(?<=\]\()\S+(?=\))/g, (address) =>
      this.#pages.get(address)?.breakage === 'new_address' ? redirectsOf(address).new_address : address,
    );
    const content = page.scripted && state === 'sent' ? articleWithScript(linked, tablesUrl(url)) : article(linked);
    return { body: sitePage(partner, name, content), etag: true };
  }

  #serve(url: string, render: Render): void {
    this.#served.set(url, render);
    this.site.serve(url, (request, response) => sendPage(render('sent'), request, response));
  }
}

const published = new WeakMap<Site, Samples>();

/** Publishes the samples on a site once, and gives the same ones whenever it is asked again. */
export function publishSamples(site: Site): Samples {
  const samples = published.get(site) ?? new Samples(site);
  published.set(site, samples);
  return samples;
}
