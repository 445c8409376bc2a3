import { overlaps } from '../../core/applied/accepted.js';
import type { Period } from '../../core/applied/period.js';
import { type Edition, editionsIn, pageOfEdition, textsOfEdition } from '../../core/applied/published.js';
import type { NumberedOurText } from '../../core/assessment.js';
import type { Publication } from '../../core/claim.js';
import { distinct } from '../../core/lists.js';
import { Refusal } from '../../core/refusal.js';
import type { Context } from '../context.js';

/** The history of the claims that ever rested on a source, or of one of them. */
export async function publicationsOn({ store }: Context, source: string, only?: string): Promise<Publication[]> {
  return only === undefined ? store.claims.historyOf(source) : store.claims.editionsOf(only);
}

/** The texts that our pages had under these editions, numbered in the order in which they were first read. */
export async function ourTextsOf({ store }: Context, editions: Edition[]): Promise<NumberedOurText[]> {
  const all = await store.ourPages.textsOf(distinct(editions.map(pageOfEdition)));
  const theirs = new Set(editions.flatMap((edition) => textsOfEdition(edition, all)));
  const texts = all.filter((text) => theirs.has(text));
  const numbers = new Map(distinct(texts.map(({ textHash }) => textHash)).map((hash, index) => [hash, index + 1]));
  return texts.map((text) => ({ ...text, number: numbers.get(text.textHash) ?? 0 }));
}

export function editionsOn(source: string, publications: Publication[]): Edition[] {
  return editionsIn(publications).filter(({ said }) => said.sources.includes(source));
}

/** Those that a claim rested on in a period. Without one, or if it did not exist then, all that it ever had. */
export async function sourcesOfClaim({ store }: Context, claim: string, period?: Period): Promise<string[]> {
  const editions = editionsIn(await store.claims.editionsOf(claim)).filter(({ said }) => said.sources.length > 0);
  if (editions.length === 0) throw new Refusal('unknown', `There is no claim "${claim}".`, 'id');
  const then = editions.filter((edition) => period && overlaps(edition, period));
  return distinct((then.length > 0 ? then : editions).flatMap(({ said }) => said.sources)).sort();
}
