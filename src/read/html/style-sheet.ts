import { compile } from 'css-select';
import type { AnyNode, Element } from 'domhandler';

/** Beyond this many tries of a selector on one page, its style sheets are taken to say no more. */
const MAX_MATCHES = 200_000;
const MAX_SELECTOR_LENGTH = 300;

/** What a rule or a `style` attribute gives one property. */
interface Declaration {
  /** Whether it is the value that is looked for. */
  isOn: boolean;
  weight: number;
}

interface StyleRule extends Declaration {
  selector: string;
  matches?: (element: Element) => boolean;
}

export interface Property {
  /** Finds each declaration, with its value in the first group. */
  declared: RegExp;
  /** The value that is looked for. */
  on: RegExp;
}

/** Importance outweighs the `style` attribute, which outweighs specificity, which outweighs order. */
const [IMPORTANT, INLINE, ID, CLASS, TAG] = [1e13, 1e12, 1e10, 1e8, 1e6];

/** The cascade of one property through a page's inline style sheets and `style` attributes. */
export class Cascade {
  /** By the id, class, attribute or tag that an element must have for the rule to apply. */
  private readonly rules = new Map<string, StyleRule[]>();
  private readonly keysThatTurnOn = new Set<string>();
  private matchesLeft = MAX_MATCHES;

  constructor(
    private readonly property: Property,
    blocks: Block[],
  ) {
    for (const [order, { selectors, body, isConditional }] of blocks.entries()) {
      const declaration = this.declarationIn(body);
      // What holds only on some screens is not what a visitor is known to see, but it may undo what is.
      if (!declaration || (declaration.isOn && isConditional)) continue;
      for (const selector of selectors.split(/,(?![^(]{0,300}\))/)) this.add(selector.trim(), declaration, order);
    }
  }

  /** A quick test, which is true of every element for which `isOn` is. */
  mayBeOn(element: Element): boolean {
    const { keysThatTurnOn } = this;
    return (
      this.declarationIn(element.attribs.style)?.isOn === true ||
      (keysThatTurnOn.size > 0 && keysOf(element).some((key) => keysThatTurnOn.has(key)))
    );
  }

  isOn(element: Element): boolean {
    const inline = this.declarationIn(element.attribs.style);
    let winner = inline ? { ...inline, weight: inline.weight + INLINE } : { isOn: false, weight: -1 };
    for (const key of keysOf(element)) {
      for (const rule of this.rules.get(key) ?? []) {
        if (rule.weight > winner.weight && this.matchesLeft-- > 0 && matches(rule, element)) winner = rule;
      }
    }
    return winner.isOn;
  }

  private declarationIn(declarations = ''): Declaration | null {
    const { declared, on } = this.property;
    if (declarations.search(declared) < 0) return null;
    const value = [...declarations.matchAll(declared)].at(-1)?.[1] ?? '';
    return { isOn: on.test(value), weight: value.includes('!') ? IMPORTANT : 0 };
  }

  private add(selector: string, { isOn, weight }: Declaration, order: number): void {
    // A script lifts a cloak as soon as it has run.
    if (selector.length > MAX_SELECTOR_LENGTH || /cloak|no-?js|:(?::|before|after|hover|focus|active)/.test(selector))
      return;
    const key = keyOf(selector);
    if (key === undefined) return;
    const alike = this.rules.get(key) ?? [];
    alike.push({ selector, isOn, weight: weight + specificityOf(selector) + order });
    this.rules.set(key, alike);
    if (isOn) this.keysThatTurnOn.add(key);
  }
}

function matches(rule: StyleRule, element: Element): boolean {
  try {
    rule.matches ??= compile<AnyNode, Element>(rule.selector);
  } catch {
    // A browser, too, passes over a selector that it does not understand.
    rule.matches = () => false;
  }
  return rule.matches(element);
}

function keyOf(selector: string): string | undefined {
  const plain = selector.replace(/\([^()]*\)|[~|^$*]?=[^\]]*/g, '');
  const last = plain.split(/[\s>+~]/).at(-1) ?? '';
  const key = /[#.](?:\\.|[\w\u00a0-\uffff-])+/.exec(last) ?? /\[[\w-]+/.exec(last) ?? /^[\w-]+/.exec(last);
  return key?.[0].replaceAll('\\', '');
}

function keysOf({ name, attribs }: Element): string[] {
  const keys = [name];
  for (const attribute in attribs) keys.push(`[${attribute}`);
  if (attribs.id) keys.push(`#${attribs.id}`);
  for (const className of attribs.class?.split(/\s+/) ?? []) keys.push(`.${className}`);
  return keys;
}

function specificityOf(selector: string): number {
  const count = (part: RegExp): number => selector.match(part)?.length ?? 0;
  return count(/#/g) * ID + count(/(?<!\\)(?:[.[]|:(?!not|is|where))/g) * CLASS + count(/(?:^|[\s>+~])[a-z]/gi) * TAG;
}

/** A rule of a style sheet, as it is written. */
export interface Block {
  selectors: string;
  body: string;
  /** It stands within `@media` or the like. */
  isConditional: boolean;
}

/** The rules whose declarations match `wanted`. */
export function blocksOf(sheet: string, wanted: RegExp, isConditional: boolean): Block[] {
  const css = sheet.replace(/\/\*[^]*?(?:\*\/|$)/g, '');
  const blocks: Block[] = [];
  const open: { prelude: string; isConditional: boolean }[] = [];
  const brace = /[{}]/g;
  for (let start = 0; brace.test(css); start = brace.lastIndex) {
    const text = css.slice(start, brace.lastIndex - 1);
    if (css[brace.lastIndex - 1] === '{') {
      const outer = open.at(-1);
      const within = outer
        ? outer.isConditional || !/@layer|@media (?:all|screen)\s*$/.test(outer.prelude)
        : isConditional;
      open.push({ prelude: text, isConditional: within });
    } else {
      const rule = open.pop();
      if (!rule || !wanted.test(text)) continue;
      const selectors = rule.prelude.slice(rule.prelude.lastIndexOf(';') + 1);
      blocks.push({ selectors, body: text, isConditional: rule.isConditional });
    }
  }
  return blocks;
}
