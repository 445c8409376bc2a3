import { Refusal } from '../../core/refusal.js';
import { validate } from '../../core/validate.js';
import { setClaim } from '../../flows/claims.js';
import type { Context } from '../../flows/context.js';
import { claimStatus, type ClaimStatus, listClaims } from '../../flows/views/claims.js';
import { claimJson } from '../../present/json.js';
import { type ApiResponse, Problem } from '../response.js';
import type { Call } from '../router.js';
import { jsonBodyOf } from './body.js';
import { preconditionsHold } from './etags.js';
import { pageOf, PORTAL, possibleId, putResponse } from './handling.js';
import { claimBody, claimsQuery } from './schemas.js';

export async function list(context: Context, { url }: Call): Promise<object> {
  const { limit, ...filter } = validate(claimsQuery, Object.fromEntries(url.searchParams));
  const found = await listClaims(context, { ...filter, limit: limit + 1 });
  return pageOf(url, found.map(claimJson), limit, 'claim');
}

export async function one(context: Context, { id }: Call): Promise<object> {
  return claimJson(await claimStatus(context, possibleId(id)));
}

export async function put(context: Context, { request, url, id }: Call): Promise<ApiResponse> {
  const body = validate(claimBody, await jsonBodyOf(request));
  if ((body.claim ?? id) !== id) throw new Problem(422, 'claim: must be the id in the path, or be left out');
  const { sources, values, name, page, until } = body;
  const precondition = (current: ClaimStatus | undefined): void => {
    if (!preconditionsHold(request, current ? claimJson(current) : null))
      throw new Refusal('stale_pin', 'The claim is not as you expected. Read it again.');
  };
  const claim = { id, sources, values, name, page, until };
  // The portal may be busy with this very request, and unable to serve the page before it is answered.
  const { created, status } = await setClaim(context, claim, PORTAL, { precondition, readPage: false });
  return putResponse(url, claimJson(status), created);
}
