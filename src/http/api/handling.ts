import { claimIdSchema } from '../../core/claim.js';
import { type ApiResponse, json, Problem } from '../response.js';
import { etagOf } from './etags.js';

// What the handlers of claims, sources and events have in common.

export const PORTAL = { via: 'api', name: 'The portal' } as const;

export function possibleId(id: string): string {
  if (!claimIdSchema.safeParse(id).success) throw new Problem(404, 'No claim or source can have such an id.');
  return id;
}

/** `found` holds one more than `limit` if another page follows. */
export function pageOf<Id extends string>(
  url: URL,
  found: Record<Id, string | number>[],
  limit: number,
  id: Id,
): object {
  const items = found.slice(0, limit);
  const last = items.at(-1);
  if (!last || found.length <= limit) return { items, next: null };
  const query = new URLSearchParams(url.searchParams);
  query.set('after', String(last[id]));
  return { items, next: `${url.pathname}?${query.toString()}` };
}

export function putResponse(url: URL, stored: object, created: boolean): ApiResponse {
  return json(created ? 201 : 200, stored, { etag: etagOf(stored), ...(created && { location: url.pathname }) });
}
