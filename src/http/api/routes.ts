import { claimIdSchema } from '../../core/claim.js';
import { Refusal, type RefusalCode } from '../../core/refusal.js';
import { validate } from '../../core/validate.js';
import { setClaim } from '../../flows/claims.js';
import { claimStatus, type ClaimStatus, listClaims } from '../../flows/views/claims.js';
import type { Context } from '../../flows/context.js';
import { listStatus, sourceStatus } from '../../flows/views/status.js';
import { claimJson, sourceJson } from '../../present/json.js';
import { type ApiResponse, json, Problem } from '../response.js';
import type { Call, Routes } from '../router.js';
import { jsonBodyOf } from './body.js';
import { etagOf, preconditionsHold, unlessKnown } from './etags.js';
import { openApiDocument } from './openapi.js';
import { claimBody, claimsQuery, pageQuery } from './schemas.js';
import { type ApiTokens, authorise } from './tokens.js';

const PORTAL = { via: 'api', name: 'The portal' } as const;

export function apiRoutes(context: Context, tokens: ApiTokens): Routes {
  const reading = (read: (context: Context, call: Call) => Promise<object>) => async (call: Call) => {
    authorise(call.request, 'read', tokens);
    return unlessKnown(call.request, await read(context, call).catch(refusedWith({ invalid: 400, unknown: 404 })));
  };
  const writing = (write: (context: Context, call: Call) => Promise<ApiResponse>) => (call: Call) => {
    authorise(call.request, 'write', tokens);
    return write(context, call).catch(refusedWith({ invalid: 422, unknown: 422, stale_pin: 412 }));
  };

  return {
    '/v1/claims': { GET: reading(claims) },
    '/v1/claims/{id}': { GET: reading(claim), PUT: writing(putClaim) },
    '/v1/sources': { GET: reading(sources) },
    '/v1/sources/{id}': { GET: reading(source) },
    '/v1/openapi.json': { GET: ({ request }) => unlessKnown(request, openApiDocument()) },
  };
}

async function claims(context: Context, { url }: Call): Promise<object> {
  const { limit, ...filter } = validate(claimsQuery, Object.fromEntries(url.searchParams));
  const found = await listClaims(context, { ...filter, limit: limit + 1 });
  return pageOf(url, found.map(claimJson), limit, 'claim');
}

async function sources(context: Context, { url }: Call): Promise<object> {
  const { limit, after } = validate(pageQuery, Object.fromEntries(url.searchParams));
  const found = await listStatus(context, { after, limit: limit + 1 });
  return pageOf(url, found.map(sourceJson), limit, 'source');
}

async function claim(context: Context, { id }: Call): Promise<object> {
  return claimJson(await claimStatus(context, possible(id)));
}

async function source(context: Context, { id }: Call): Promise<object> {
  return sourceJson(await sourceStatus(context, possible(id)));
}

async function putClaim(context: Context, { request, url, id }: Call): Promise<ApiResponse> {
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
  const stored = claimJson(status);
  return json(created ? 201 : 200, stored, { etag: etagOf(stored), ...(created && { location: url.pathname }) });
}

/** `found` holds one more than `limit` if another page follows. */
function pageOf<Id extends string>(url: URL, found: Record<Id, string>[], limit: number, id: Id): object {
  const items = found.slice(0, limit);
  const last = items.at(-1);
  if (!last || found.length <= limit) return { items, next: null };
  const query = new URLSearchParams(url.searchParams);
  query.set('after', last[id]);
  return { items, next: `${url.pathname}?${query.toString()}` };
}

function possible(id: string): string {
  if (!claimIdSchema.safeParse(id).success) throw new Problem(404, 'No claim or source can have such an id.');
  return id;
}

function refusedWith(statuses: Partial<Record<RefusalCode, number>>): (error: unknown) => never {
  return (error) => {
    throw error instanceof Refusal ? new Problem(statuses[error.code] ?? 409, error.message) : error;
  };
}
