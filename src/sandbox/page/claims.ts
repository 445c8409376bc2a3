import { z } from 'zod';
import { SECOND } from '../../core/time.js';
import type { Portal } from './demo.js';

const TIMEOUT = 10 * SECOND;

const claim = z.object({
  claim: z.string(),
  name: z.string().nullish(),
  page: z.string().nullish(),
  standing: z.string(),
  validUntil: z.iso.datetime().nullable(),
  lastChecked: z.iso.datetime().nullable(),
  values: z.record(z.string(), z.union([z.string(), z.number()])).default({}),
});
export type Claim = z.infer<typeof claim>;

const page = z.object({ items: z.array(claim), next: z.string().nullable() });

/** What a real portal would do: read every page of the claims that may be shown. */
export async function listedClaims({ apiUrl, token }: Portal): Promise<Claim[]> {
  const claims: Claim[] = [];
  let next: string | null = '/v1/claims?listed=true';
  while (next !== null) {
    const response = await fetch(new URL(next, apiUrl), {
      headers: { authorization: `Bearer ${token}` },
      signal: AbortSignal.timeout(TIMEOUT),
    });
    if (!response.ok) throw new Error(`The API answered with status ${response.status}.`);
    const answer = page.parse(await response.json());
    claims.push(...answer.items);
    next = answer.next;
  }
  return claims;
}
