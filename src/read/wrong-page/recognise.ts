import { lettersIn } from '../area/sizes.js';
import { givesPrices, hasPrice } from '../area/wording.js';
import type { WrongPage } from './kinds.js';
import { addressedAs, hasBotFilter, markedAs } from './markers.js';
import type { PageSummary } from './page-summary.js';
import * as phrases from './phrases.js';

/** In letters of prose. The more a page says, the plainer the evidence against it must be. */
export const MAX_WRONG_PAGE = 3000;
const [EMPTY, BRIEF, SHORT] = [30, 250, 1200];
/** A wrong page comes to the point within this many letters. */
const OPENING = 220;
const [MAX_LINES, MAX_LINE_LENGTH] = [300, 1000];

/** Says what came in place of a document, or null if this may well be the document. */
export function recognise(summary: PageSummary): WrongPage | null {
  if (summary.prose > MAX_WRONG_PAGE)
    return isTitledMissing(summary.title) && isTitledMissing(summary.heading) ? 'missing' : null;
  const page = new PageTests(summary);
  return page.marked() ?? page.headlined() ?? page.walled() ?? page.stated() ?? page.empty() ?? page.addressed();
}

/** A shop fills its error page with products, so that only the title and the heading together give it away. */
export function isTitledMissing(title: string): boolean {
  const parts = partsOf(title);
  return !namesDocument(parts[0] ?? '') && parts.some((part) => kindOfHeadline(part, false) === 'missing');
}

class PageTests {
  private readonly lines: string[];
  /** The first few lines that are more than a label. */
  private readonly opening: string[];
  private readonly heading: string;
  private readonly titleParts: string[];
  private readonly hasPrice: boolean;
  /** The page has prices, or some length under a heading such as "Privacy policy". */
  private readonly hasSubstance: boolean;

  constructor(private readonly summary: PageSummary) {
    this.lines = summary.lines.slice(0, MAX_LINES).map((line) => phrases.fold(line.slice(0, MAX_LINE_LENGTH)));
    let letters = 0;
    this.opening = this.lines
      .filter((line) => line.length > 12)
      .filter((line) => (letters += lettersIn(line)) - lettersIn(line) < OPENING);
    this.heading = bare(phrases.fold(summary.heading.slice(0, MAX_LINE_LENGTH)));
    this.titleParts = partsOf(summary.title);
    this.hasPrice = summary.lines.some(hasPrice) || givesPrices(summary.lines);
    const named = namesDocument(this.heading || (this.lines[0] ?? '').slice(0, 40));
    this.hasSubstance = this.hasPrice || (named && summary.prose > BRIEF / 2);
  }

  /** By the code of a bot filter or parking service. */
  marked(): WrongPage | null {
    const { source, prose } = this.summary;
    return markedAs(source, this.hasSubstance && prose >= BRIEF ? 'parked' : undefined);
  }

  /** By a heading or title that says little else than "Page not found". */
  headlined(): WrongPage | null {
    const byHeading = kindOfHeadline(this.heading, this.summary.prose <= SHORT && !this.hasPrice);
    if (byHeading !== null) return byHeading === 'denied' ? (this.statedAs('blocked') ?? byHeading) : byHeading;
    if (this.hasSubstance && namesDocument(this.heading)) return null;
    const kinds = this.titleParts.map((part) => kindOfHeadline(part, this.summary.prose <= SHORT && !this.hasPrice));
    return this.statedAs('challenge', kinds.some(Boolean)) ?? kinds.find(Boolean) ?? null;
  }

  /** By what it asks for: a password, or agreement to cookies. */
  walled(): WrongPage | null {
    const { markup, prose } = this.summary;
    if (!markup) return null;
    const headlines = [this.heading, ...this.titleParts];
    if (markup.asksAgreement && this.lines.some((line) => phrases.consentTalk.test(line))) {
      const rest = this.lettersBeside(phrases.consentTalk);
      const asks = [this.heading, this.lines[0] ?? ''].some((line) => phrases.consentHeadline.test(line));
      if (asks ? rest < SHORT / 2 : rest < BRIEF / 2 && !this.hasSubstance && this.stated() === null) return 'consent';
    }
    if (this.hasSubstance || prose > SHORT) return null;
    const isLogin = (headline: string): boolean =>
      phrases.loginHeadline.test(headline) && (markup.asksPassword || !phrases.enrolment.test(headline));
    const signs = headlines.filter(isLogin).length + Number(markup.asksPassword);
    return signs > 1 || (signs === 1 && prose < BRIEF * (markup.asksPassword ? 0.5 : 1)) ? 'login' : null;
  }

  /** By what its opening lines say to the visitor. */
  stated(): WrongPage | null {
    const { prose } = this.summary;
    if (prose > SHORT) return null;
    const opening = this.opening.slice(0, this.hasSubstance ? 1 : undefined);
    const found = phrases.statements.find(([kind, phrase]) => {
      // Good pages say these in passing: "Sign in to see your price", "You will be redirected to our partner".
      const isCommon = kind === 'login' || kind === 'redirect' || kind === 'outage';
      if (isCommon && this.hasSubstance && prose > BRIEF) return false;
      const lines = isCommon && prose > BRIEF ? opening.slice(0, kind === 'outage' ? 2 : 1) : opening;
      return (!this.hasPrice || kind === 'parked') && lines.some((line) => says(line, phrase));
    });
    return found?.[0] ?? null;
  }

  /** By having nothing to say. */
  empty(): WrongPage | null {
    const { markup, prose, source } = this.summary;
    if (!markup || this.hasSubstance) return null;
    if (markup.refreshes && prose < BRIEF) return 'redirect';
    if (phrases.oldBrowser.test(this.heading) && prose <= SHORT) return 'shell';
    const isEmpty = this.lettersBeside(phrases.needsScript, phrases.loading) < EMPTY && !/\d/.test(this.lines.join(''));
    const needsScript = phrases.needsScript.test(phrases.fold(markup.everything.slice(0, 10 * MAX_LINE_LENGTH)));
    if (needsScript && (isEmpty || (markup.hasEmptyApp && prose < 2 * BRIEF))) return 'shell';
    if (
      this.lines.some((line) => phrases.needsScript.test(line)) &&
      this.lettersBeside(phrases.needsScript) < BRIEF / 2
    ) {
      return 'shell';
    }
    if (!isEmpty) return null;
    if (hasBotFilter(source) && !markup.hasEmptyApp && markup.everything.length < BRIEF) return 'challenge';
    if (markup.hasCookieNotice && !markup.hasEmptyApp) return 'consent';
    const waits = this.lines.every((line) => phrases.loading.test(line));
    return markup.hasScript && (waits || markup.hasEmptyApp) ? 'shell' : null;
  }

  /** By an address such as `/404.html`. */
  addressed(): WrongPage | null {
    return this.hasSubstance || this.summary.prose > SHORT ? null : addressedAs(this.summary.url);
  }

  private statedAs(kind: WrongPage, isSuspect = true): WrongPage | null {
    return isSuspect && this.stated() === kind ? kind : null;
  }

  /** The letters in the lines that match none of the patterns. */
  private lettersBeside(...patterns: RegExp[]): number {
    const others = this.lines.filter((line) => !patterns.some((pattern) => pattern.test(line)));
    return others.reduce((sum, line) => sum + lettersIn(line), 0);
  }
}

/** A verification screen is headed by the host's name, which may well be `help.acme.example`. */
function namesDocument(heading: string): boolean {
  return phrases.documentHeading.test(heading.replace(/[\w-]+(?:\.[a-z][\w-]+)+/g, ''));
}

function partsOf(title: string): string[] {
  return phrases
    .fold(title.slice(0, MAX_LINE_LENGTH))
    .split(/ [-–—|·•»/] |: /)
    .map(bare);
}

function bare(headline: string): string {
  return headline.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '');
}

/** A single word such as "Error" counts only on a page that is slight; an error's number always does. */
function kindOfHeadline(headline: string, isSlight: boolean): WrongPage | null {
  if (namesDocument(headline)) return null;
  const [word] = phrases.headlines.find(([, whole]) => whole.test(headline)) ?? [];
  if (word !== undefined && (isSlight || word === 'missing')) return word;
  const [kind] =
    phrases.statements.find(([kind, phrase]) => {
      const isPlain = kind === 'missing' || kind === 'parked' || isSlight;
      return isPlain && says(headline, phrase) && headline.replace(phrase, '').length < (isSlight ? 40 : 25);
    }) ?? [];
  return kind ?? null;
}

/** Whether a line says the phrase, as opposed to quoting it or saying when it might be seen. */
function says(line: string, phrase: RegExp): boolean {
  const index = line.search(phrase);
  if (index < 0) return false;
  const before =
    line
      .slice(0, index)
      .split(/[.!?] /)
      .at(-1) ?? '';
  return !phrases.reported.test(before);
}
