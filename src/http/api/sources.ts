import type { SourceChanges } from '../../core/declared.js';
import { validate } from '../../core/validate.js';
import type { Context } from '../../flows/context.js';
import { setSource } from '../../flows/set-source.js';
import { removeSource } from '../../flows/sources.js';
import { historyOf } from '../../flows/views/history.js';
import { openDiffs } from '../../flows/views/open-diffs.js';
import { listStatus, sourceStatus } from '../../flows/views/status.js';
import { historyJson } from '../../present/history.js';
import { sourceJson } from '../../present/json.js';
import { type ApiResponse, Problem } from '../response.js';
import type { Call } from '../router.js';
import { jsonBodyOf } from './body.js';
import { preconditionsHold } from './etags.js';
import { pageOf, PORTAL, possibleId, putResponse } from './handling.js';
import { sourceBody, sourcesQuery } from './schemas.js';

export async function list(context: Context, { url }: Call): Promise<object> {
  const { limit, ...filter } = validate(sourcesQuery, Object.fromEntries(url.searchParams));
  const found = await listStatus(context, { ...filter, limit: limit + 1 });
  return pageOf(url, found.map(sourceJson), limit, 'source');
}

export async function one(context: Context, { id }: Call): Promise<object> {
  return sourceJson(await sourceStatus(context, possibleId(id)));
}

export async function diff(context: Context, { id }: Call): Promise<object> {
  return { items: (await openDiffs(context, possibleId(id))).map((open) => ({ source: id, ...open })) };
}

export async function history(context: Context, { id }: Call): Promise<object> {
  return { items: (await historyOf(context, possibleId(id))).events.map((event) => historyJson(id, event)) };
}

export async function put(context: Context, { request, url, id }: Call): Promise<ApiResponse> {
  const body = await jsonBodyOf(request);
  const { id: named = id, rule } = validate(sourceBody, body);
  if (named !== id) throw new Problem(422, 'id: must be the id in the path, or be left out');
  if (rule.reviewed)
    throw new Problem(422, 'rule.reviewed: names a file on the server, which only the command line may do');
  // As it was sent, since a default that is filled in would count as the source's own, against its partner's value.
  const { created, status } = await setSource(context, { ...(body as SourceChanges), id }, PORTAL, (current) =>
    preconditionsHold(request, current && sourceJson(current)),
  );
  return putResponse(url, sourceJson(status), created);
}

export async function remove(context: Context, call: Call): Promise<ApiResponse> {
  if (!preconditionsHold(call.request, await one(context, call)))
    throw new Problem(412, 'The source is not as you expected. Read it again.');
  await removeSource(context, call.id, PORTAL);
  return { status: 204, headers: {}, body: '' };
}
