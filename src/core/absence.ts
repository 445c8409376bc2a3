import type { Instant } from './time.js';

/** Somebody who is away, and who stands in for them. Both are Slack ids. */
export interface Absence {
  person: string;
  deputy: string;
  /** In the team's time zone. */
  lastDay: string;
  endsAt: Instant;
}

/** Who stands in for a person: their deputy, or that one's if they are away too. Null if nobody does. */
export function deputyOf(person: string | undefined, absences: Absence[]): string | null {
  const passed = new Set<string | undefined>();
  let current = person;
  while (!passed.has(current)) {
    passed.add(current);
    const absence = absences.find((each) => each.person === current);
    if (!absence) return current === person ? null : (current ?? null);
    current = absence.deputy;
  }
  return null;
}

/** Whom to mention and to tell: the owner, or while they are away their deputy. */
export function inChargeOf({
  spec,
  deputy,
}: {
  spec: { owner?: string | undefined };
  deputy: string | null;
}): string | undefined {
  return deputy ?? spec.owner;
}
