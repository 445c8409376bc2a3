import { z } from 'zod';
import { claimShape, sourceShape } from '../../present/json.js';
import { PROBLEM_TYPE, problemShape } from '../response.js';
import { MAX_BODY_BYTES, MAX_DEPTH } from './body.js';
import {
  claimBody,
  claimsQuery,
  diffShape,
  eventShape,
  eventsQuery,
  historyShape,
  sourceBody,
  sourcesQuery,
} from './schemas.js';

const id = { name: 'id', in: 'path', required: true, schema: { type: 'string' } };
const etag = { ETag: { schema: { type: 'string' } } };
const unauthorised = { 401: problem('The token is missing or wrong, or the API is closed.') };
const unknown = { 404: problem('There is none with this id.') };
const guarded = {
  ...unauthorised,
  403: problem('The token does not allow this.'),
  412: problem('If-Match or If-None-Match does not hold.'),
};

export function openApiDocument(): object {
  return {
    openapi: '3.1.0',
    info: {
      title: 'Smallprint',
      version: '1',
      description: 'Tells a portal which of its claims it may still show, and until when.',
    },
    security: [{ bearer: [] }],
    paths: {
      '/v1/claims': { get: list('Claim', claimsQuery) },
      '/v1/claims/{id}': { get: one('Claim'), put: put('Claim', 'Say what a claim rests on and publishes') },
      '/v1/sources': { get: list('Source', sourcesQuery) },
      '/v1/sources/{id}': {
        get: one('Source'),
        put: put('Source', 'Watch an address, or replace all that is said about a source. It needs the admin token'),
        delete: deleteSource(),
      },
      '/v1/sources/{id}/diff': { get: ofSource('Diff', 'What awaits review: one item for each open candidate') },
      '/v1/sources/{id}/history': { get: ofSource('History', 'All that happened to a source, oldest first') },
      '/v1/events': { get: list('Event', eventsQuery, { 410: problem('Events after that one are no longer kept.') }) },
    },
    webhooks: { event: { post: webhook() } },
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      schemas: {
        Claim: schemaOf(claimShape),
        ClaimBody: schemaOf(claimBody),
        Source: schemaOf(sourceShape),
        SourceBody: schemaOf(sourceBody),
        Diff: schemaOf(diffShape),
        History: schemaOf(historyShape),
        Event: schemaOf(eventShape),
        Problem: schemaOf(problemShape),
      },
    },
  };
}

function list(name: string, query: z.ZodObject<Record<string, z.ZodType>>, refusals = {}): object {
  const next = { type: ['string', 'null'], description: 'The path and query of the next page.' };
  const page = {
    type: 'object',
    properties: { items: { type: 'array', items: named(name) }, next },
    required: ['items', 'next'],
  };
  return {
    operationId: `list${name}s`,
    summary: `A page of ${name.toLowerCase()}s, by id`,
    parameters: Object.entries(query.shape).map(([key, value]) => ({
      name: key,
      in: 'query',
      description: value.description,
      schema: schemaOf(value),
    })),
    responses: { ...reading(page), 400: problem('A parameter is wrong or unknown.'), ...refusals },
  };
}

function one(name: string): object {
  return {
    operationId: `get${name}`,
    summary: `Where one ${name.toLowerCase()} stands`,
    parameters: [id],
    responses: { ...reading(named(name)), ...unknown },
  };
}

function ofSource(name: string, summary: string): object {
  const items = { type: 'object', properties: { items: { type: 'array', items: named(name) } }, required: ['items'] };
  return { operationId: `getSource${name}`, summary, parameters: [id], responses: { ...reading(items), ...unknown } };
}

function put(name: string, summary: string): object {
  return {
    operationId: `put${name}`,
    summary,
    parameters: [id],
    requestBody: bodyOf(`${name}Body`),
    responses: {
      200: success('It was replaced.', named(name)),
      201: success('It was created.', named(name)),
      400: problem(`The body is not JSON, or is nested more than ${MAX_DEPTH} levels deep.`),
      ...guarded,
      409: problem('Its present state does not allow this.'),
      413: problem(`The body is larger than ${MAX_BODY_BYTES} bytes.`),
      415: problem('The body is not sent as application/json.'),
      422: problem('A key or a value is wrong, or names something unknown.'),
    },
  };
}

function deleteSource(): object {
  return {
    operationId: 'deleteSource',
    summary: 'Stop watching a source, and keep its evidence. It needs the admin token',
    parameters: [id],
    responses: {
      204: { description: 'It was removed.' },
      ...guarded,
      ...unknown,
      409: problem('A claim rests on it.'),
    },
  };
}

function webhook(): object {
  const headers = ['webhook-id', 'webhook-timestamp', 'webhook-signature'];
  return {
    operationId: 'receiveEvent',
    summary: 'Each event, in order and at least once, signed as Standard Webhooks says',
    security: [],
    parameters: headers.map((name) => ({ name, in: 'header', required: true, schema: { type: 'string' } })),
    requestBody: bodyOf('Event'),
    responses: { '2XX': { description: 'It was received. After any other answer it comes again.' } },
  };
}

function bodyOf(name: string): object {
  return { required: true, content: { 'application/json': { schema: named(name) } } };
}

function reading(schema: object): object {
  return {
    200: success('As it stands now.', schema),
    304: { description: 'It still has the ETag in If-None-Match.', headers: etag },
    ...unauthorised,
  };
}

function success(description: string, schema: object): object {
  return { description, headers: etag, content: { 'application/json': { schema } } };
}

function problem(description: string): object {
  return { description, content: { [PROBLEM_TYPE]: { schema: named('Problem') } } };
}

function named(name: string): object {
  return { $ref: `#/components/schemas/${name}` };
}

/** As input, so that an answer may gain a key without breaking a generated client. */
function schemaOf(schema: z.ZodType): object {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}
