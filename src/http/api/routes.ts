import { eventJson } from '../../core/events.js';
import { Refusal, type RefusalCode } from '../../core/refusal.js';
import { validate } from '../../core/validate.js';
import type { Context } from '../../flows/context.js';
import { eventsAfter } from '../../flows/events.js';
import { type ApiResponse, Problem } from '../response.js';
import type { Call, Routes } from '../router.js';
import * as claims from './claims.js';
import { unlessKnown } from './etags.js';
import { pageOf } from './handling.js';
import { openApiDocument } from './openapi.js';
import { eventsQuery } from './schemas.js';
import * as sources from './sources.js';
import { type ApiTokens, authorise, type Right } from './tokens.js';

type Handler<Result> = (context: Context, call: Call) => Promise<Result>;

/** The status of each refusal. Any other is a 409. */
type Statuses = Partial<Record<RefusalCode, number>>;

const OF_A_PATH: Statuses = { invalid: 400, unknown: 404 };
const OF_A_BODY: Statuses = { invalid: 422, unknown: 422, stale_pin: 412 };

export function apiRoutes(context: Context, tokens: ApiTokens): Routes {
  const guarded = (right: Right, statuses: Statuses, handle: Handler<ApiResponse>) => (call: Call) => {
    authorise(call.request, right, tokens);
    return handle(context, call).catch((error: unknown) => {
      throw error instanceof Refusal ? new Problem(statuses[error.code] ?? 409, error.message) : error;
    });
  };
  const reading = (read: Handler<object>, statuses = OF_A_PATH): ((call: Call) => Promise<ApiResponse>) =>
    guarded('read', statuses, async (_, call) => unlessKnown(call.request, await read(context, call)));

  return {
    '/v1/claims': { GET: reading(claims.list) },
    '/v1/claims/{id}': { GET: reading(claims.one), PUT: guarded('write', OF_A_BODY, claims.put) },
    '/v1/sources': { GET: reading(sources.list) },
    '/v1/sources/{id}': {
      GET: reading(sources.one),
      PUT: guarded('admin', OF_A_BODY, sources.put),
      DELETE: guarded('admin', OF_A_PATH, sources.remove),
    },
    '/v1/sources/{id}/diff': { GET: reading(sources.diff) },
    '/v1/sources/{id}/history': { GET: reading(sources.history) },
    '/v1/events': { GET: reading(events, { invalid: 400, not_possible: 410 }) },
    '/v1/openapi.json': { GET: ({ request }) => unlessKnown(request, openApiDocument()) },
  };
}

async function events(context: Context, { url }: Call): Promise<object> {
  const { after, limit } = validate(eventsQuery, Object.fromEntries(url.searchParams));
  return pageOf(url, (await eventsAfter(context, after, limit + 1)).map(eventJson), limit, 'id');
}
