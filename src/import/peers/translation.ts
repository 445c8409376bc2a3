import { formatInterval, MAX_INTERVAL, MIN_INTERVAL } from '../../core/interval.js';
import { Refusal } from '../../core/refusal.js';
import { type RuleInput, ruleSchema, type WatchKind } from '../../core/rule.js';
import { checkRule } from '../../read/check-rule.js';
import { XPATH_PREFIX } from '../../read/html/select.js';
import { literal } from '../../read/patterns.js';
import { defaultKind, importedAddress, quote } from '../address.js';
import { orProblem, refuseTooMany } from '../collect.js';
import type { Mapping } from '../shapes.js';
import type { Draft, Found } from '../types.js';
import { closedSelector } from './css.js';
import { jsonPathOf } from './jq.js';

const MAX_NAME_LENGTH = 500;

export const CONTENT_AREA =
  'only the content area is watched, without menus, header and footer. For all of it, select “body”';

/** One source on its way over from another monitor. Whatever cannot come along is named. */
export class Translation {
  readonly settings: Mapping = {};
  watch: WatchKind | undefined;
  select: string[] = [];
  remove: string[] = [];
  readonly dropLines: string[] = [];
  readonly keepLines: string[] = [];
  readonly masks: string[] = [];
  links: 'all' | undefined;
  order: 'ignore' | undefined;
  render = false;
  private selectionIsPartial = false;
  private readonly notes = new Set<string>();

  constructor(readonly url: string) {}

  note(sentence: string): void {
    this.notes.add(sentence);
  }

  /** Name the setting, never its value: headers, cookies and notification addresses hold secrets. */
  leave(what: string): void {
    this.note(`Not carried over: ${what}.`);
  }

  /** The selectors that remain would watch less than before, so they all go. On a page that leaves the automatic content area. */
  leaveSelection(what: string): void {
    this.selectionIsPartial = true;
    this.leave(`${what}. The whole content is watched instead, less a page’s menus, header and footer`);
  }

  jq(program: string): void {
    this.watch = 'json';
    const path = jsonPathOf(program);
    if (path === null) this.leaveSelection(`the jq program ${quote(program)}`);
    else this.select.push(path);
  }

  /** For what the other monitor did in its browser before it read the page. */
  leaveBrowserAction(what: string): void {
    this.leave(`${what}. Smallprint clicks nothing and runs only the page’s own scripts, so check the first version`);
  }

  name(name: string | null | undefined): void {
    if (!name?.trim()) return;
    if (name.length > MAX_NAME_LENGTH) this.note(`The name was cut to ${MAX_NAME_LENGTH} characters.`);
    this.settings.name = name.slice(0, MAX_NAME_LENGTH);
  }

  tags(tags: string[]): void {
    this.settings.tags = [...new Set(tags.map((tag) => tag.trim()).filter((tag) => tag !== ''))];
  }

  every(ms: number): void {
    const allowed = Math.min(Math.max(ms, MIN_INTERVAL), MAX_INTERVAL);
    this.settings.every = formatInterval(allowed);
    if (allowed !== ms) this.note(`The interval is ${formatInterval(allowed)}, the nearest that Smallprint allows.`);
  }

  async draft(where: string): Promise<Draft> {
    const kind = this.watch ?? defaultKind(this.url);
    if ((kind === 'pdf' || kind === 'bytes') && this.select.length + this.remove.length > 0) {
      this.leave(`the selectors, which do not apply to a ${kind === 'pdf' ? 'PDF' : 'file'}`);
      this.select = this.remove = [];
    }
    const select = await this.selection(kind);
    // Without its path, what was JSON within a page is a page.
    const watch = kind === 'json' && this.selectionIsPartial ? 'auto' : kind;
    const render = this.render && (await isUsable({ watch, render: true }));
    if (this.render && !render) this.leave('loading in a browser, which is only for web pages');
    const rule = {
      watch,
      select,
      remove: await this.usable(watch, 'remove', this.remove.map(closedSelector)),
      dropLines: await this.usable(watch, 'dropLines', this.dropLines),
      keepLines: await this.usable(watch, 'keepLines', this.keepLines),
      masks: await this.usable(watch, 'masks', this.masks),
      ...(render && { render }),
      ...(this.links && { links: this.links }),
      ...(this.order && watch !== 'bytes' && { order: this.order }),
      // Other monitors have no least length, and are often pointed at a single price.
      ...(select.length > 0 && watch === 'auto' && { minLength: 1 }),
    };
    return { where, input: { ...this.settings, url: this.url, rule }, notes: [...this.notes] };
  }

  private async selection(watch: WatchKind): Promise<string[]> {
    const selectors = [...new Set(this.select.map(closedSelector))];
    for (const one of selectors) {
      if (!(await isUsable({ watch, select: one })))
        this.leaveSelection(`the selector ${quote(one)}, which Smallprint cannot apply`);
    }
    if (this.selectionIsPartial) return [];
    if (watch === 'json' || selectors.length < 2) return selectors;

    // Elsewhere it is enough that one selector matches; here each must. A union keeps the meaning.
    const paths = selectors.filter((one) => one.startsWith(XPATH_PREFIX)).map((one) => one.slice(XPATH_PREFIX.length));
    const css = selectors.filter((one) => !one.startsWith(XPATH_PREFIX));
    const unions = [css.join(', '), paths.length > 0 ? XPATH_PREFIX + paths.join(' | ') : ''].filter(
      (one) => one !== '',
    );
    return (await isUsable({ watch, select: unions })) ? unions : selectors;
  }

  private async usable(
    watch: WatchKind,
    key: 'remove' | 'dropLines' | 'keepLines' | 'masks',
    entries: string[],
  ): Promise<string[]> {
    const kept: string[] = [];
    for (const entry of new Set(entries)) {
      if (await isUsable({ watch, [key]: entry })) kept.push(entry);
      else
        this.leave(`the ${key === 'remove' ? 'selector' : 'pattern'} ${quote(entry)}, which Smallprint cannot apply`);
    }
    return kept;
  }
}

/**
 * Translates each item in turn. `translate` gives the reason if one can never be carried over, which stops nothing,
 * since nobody could mend it. A refusal is a problem with that item alone.
 */
export async function translateEach<Item extends { where: string }>(
  items: Item[],
  translate: (item: Item) => Translation | { leftOut: string },
): Promise<Omit<Found, 'format'>> {
  refuseTooMany(items.length);
  const found: Omit<Found, 'format'> = { drafts: [], notes: [] };
  for (const item of items) {
    const translated = orProblem(item.where, () => translate(item));
    const result = translated instanceof Translation ? (forbiddenAddress(translated) ?? translated) : translated;
    if ('leftOut' in result) found.notes.push(`Left out: ${item.where}. ${result.leftOut}`);
    else found.drafts.push(result instanceof Translation ? await result.draft(item.where) : result);
  }
  return found;
}

/** A file, a port or a login. What is no address at all is a mistake, and stays a bad entry. */
function forbiddenAddress({ url }: Translation): { leftOut: string } | null {
  const address = orProblem('', () => importedAddress(url));
  return 'message' in address && URL.canParse(url) && !/\s/.test(url) ? { leftOut: address.message } : null;
}

/** A pattern that finds the phrase as it stands, in text whose spaces have been evened out. */
export function phrasePattern(phrase: string): string {
  return literal(phrase.normalize().replace(/\s+/g, ' '));
}

async function isUsable(keys: RuleInput): Promise<boolean> {
  const rule = ruleSchema.safeParse(keys);
  if (!rule.success) return false;
  try {
    await checkRule(rule.data);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
