import type { OurText } from '../assessment.js';
import { type Claim, declared, type Publication } from '../claim.js';
import { groupBy } from '../lists.js';
import type { Actor } from '../records.js';
import { pageOf } from '../url.js';
import type { Span } from './accepted.js';
import type { Period } from './period.js';

/** What a claim said for a time. */
export interface Edition extends Span {
  claim: string;
  actor: Actor;
  said: Omit<Claim, 'id'>;
}

/** `history` is that of whole claims, oldest first. */
export function editionsIn(history: Publication[]): Edition[] {
  return [...groupBy(history, ({ claim }) => claim).values()].flatMap((editions) =>
    editions.map((edition, index) => ({
      claim: edition.claim,
      actor: edition.actor,
      said: declared(edition),
      since: edition.at,
      until: editions[index + 1]?.at ?? null,
    })),
  );
}

export function pageOfEdition({ said: { page } }: Edition): string | null {
  return page && pageOf(page);
}

/** The texts that its page had while the edition held within the period: the last read before, and those read then. */
export function textsOfEdition<Text extends OurText>(edition: Edition, texts: Text[], period?: Period): Text[] {
  const from = Math.max(edition.since, period?.from ?? 0);
  const to = Math.min(edition.until ?? Infinity, period?.to ?? Infinity);
  const read = texts.filter(({ url, firstSeenAt }) => url === pageOfEdition(edition) && firstSeenAt <= to);
  return read
    .slice(
      Math.max(
        read.findLastIndex(({ firstSeenAt }) => firstSeenAt < from),
        0,
      ),
    )
    .filter(
      // One that was last seen before the edition began, and is known to have been replaced, says nothing of it.
      ({ lastSeenAt }, index, all) => lastSeenAt >= edition.since || index === all.length - 1,
    );
}
