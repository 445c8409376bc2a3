import { distinct } from './lists.js';
import type { Rule, RuleInput } from './rule.js';

export const warningCodes = [
  'prices_missing',
  'documents_unread',
  'needs_browser',
  'requests_failed',
  'pages_unread',
] as const;

/** Something that a reading cannot see. It is no part of the fingerprint. */
export interface Warning {
  code: (typeof warningCodes)[number];
  /** Whole sentences, true wherever they are shown: in a terminal, a preview, a card and App Home. */
  message: string;
  /** Tells two warnings of one code apart, such as by a host. Dismissing one leaves the other standing. */
  about?: string;
  /** The button that mends it. Without one, the button opens the rule for editing. */
  fix?: Fix;
}

export interface Fix {
  label: string;
  /** Keys to set. The entries of a list are added to those that the rule has. */
  rule: RuleInput;
}

export function warningKey({ code, about }: Warning): string {
  return about === undefined ? code : `${code} ${about}`;
}

export function hasWarning(reading: { warnings?: Warning[] | undefined } | null, wanted: Warning['code']): boolean {
  return reading?.warnings?.some(({ code }) => code === wanted) === true;
}

export function withoutDismissed(warnings: Warning[] | undefined, dismissed: string[] | null): Warning[] {
  return warnings?.filter((warning) => !dismissed?.includes(warningKey(warning))) ?? [];
}

/** The keys to edit in a rule. */
export function changesFor(fix: Fix, rule: Rule): Record<string, unknown> {
  const present: Record<string, unknown> = rule;
  return Object.fromEntries(
    Object.entries(fix.rule).map(([key, value]) => [
      key,
      Array.isArray(value) ? distinct([present[key], value].flat()) : value,
    ]),
  );
}
