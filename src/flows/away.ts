import { type Absence, deputyOf } from '../core/absence.js';
import { Refusal } from '../core/refusal.js';
import { DAY, type Instant } from '../core/time.js';
import type { Queries } from '../store/store.js';
import type { Context } from './context.js';
import { saveStates } from './state/save.js';
import { statesOf } from './state/source-state.js';

const LONGEST_ABSENCE = 366 * DAY;

export async function absenceOf({ store, clock }: Context, person: string): Promise<Absence | undefined> {
  return (await store.absences.list()).find((absence) => absence.person === person && absence.endsAt > clock.now());
}

export async function deputyFor({ store }: Context, person: string): Promise<string | null> {
  return deputyOf(person, await store.absences.list());
}

/** From now until the last day is over, the deputy is mentioned and told in the person's place. Gives who does so just now. */
export function goAway({ store, clock, calendar }: Context, wish: Omit<Absence, 'endsAt'>): Promise<string> {
  const now = clock.now();
  const absence = { ...wish, endsAt: calendar.endOf(wish.lastDay) };
  if (absence.endsAt <= now) throw new Refusal('invalid', 'That day is over.', 'until');
  if (absence.endsAt > now + LONGEST_ABSENCE) throw new Refusal('invalid', 'That is more than a year ahead.', 'until');
  if (wish.deputy === wish.person) throw new Refusal('invalid', 'Choose somebody else.', 'deputy');
  return store.write(async (tx) => {
    await tx.absences.save(absence);
    const acting = deputyOf(wish.person, await tx.absences.list());
    if (acting === null)
      throw new Refusal('invalid', 'They are away too, and count on you. Choose somebody who is there.', 'deputy');
    await appointDeputies(tx, now);
    return acting;
  });
}

export function comeBack({ store, clock }: Context, person: string): Promise<void> {
  return store.write(async (tx) => {
    await tx.absences.remove(person);
    await appointDeputies(tx, clock.now());
  });
}

export async function endAbsences({ store, clock }: Context): Promise<void> {
  const now = clock.now();
  if ((await store.absences.list()).every(({ endsAt }) => endsAt > now)) return;
  await store.write(async (tx) => {
    await tx.absences.removeEnded(now);
    await appointDeputies(tx, now);
  });
}

/** Each source names its deputy, so that its messages are redrawn with it. */
async function appointDeputies(tx: Queries, now: Instant): Promise<void> {
  const absences = await tx.absences.list();
  const moved = (await tx.sources.list()).filter(({ spec, deputy }) => deputy !== deputyOf(spec.owner, absences));
  const states = await statesOf(tx, moved);
  for (const state of states) state.update({ deputy: deputyOf(state.source.spec.owner, absences) });
  await saveStates(tx, states, now);
}
