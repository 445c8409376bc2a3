import { z } from 'zod';
import { claimShape, sourceShape } from '../../present/json.js';
import { PROBLEM_TYPE, problemShape } from '../response.js';
import { MAX_BODY_BYTES, MAX_DEPTH } from './body.js';
import { claimBody, claimsQuery, pageQuery } from './schemas.js';

const id = { name: 'id', in: 'path', required: true, schema: { type: 'string' } };
const etag = { ETag: { schema: { type: 'string' } } };
const unauthorised = { 401: problem('The token is missing or wrong, or the API is closed.') };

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
      '/v1/claims/{id}': { get: one('Claim'), put: putClaim() },
      '/v1/sources': { get: list('Source', pageQuery) },
      '/v1/sources/{id}': { get: one('Source') },
    },
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      schemas: {
        Claim: schemaOf(claimShape),
        ClaimBody: schemaOf(claimBody),
        Source: schemaOf(sourceShape),
        Problem: schemaOf(problemShape),
      },
    },
  };
}

function list(name: string, query: z.ZodObject<Record<string, z.ZodType>>): object {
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
    responses: { ...reading(page), 400: problem('A parameter is wrong or unknown.') },
  };
}

function one(name: string): object {
  return {
    operationId: `get${name}`,
    summary: `Where one ${name.toLowerCase()} stands`,
    parameters: [id],
    responses: { ...reading(named(name)), 404: problem('There is none with this id.') },
  };
}

function putClaim(): object {
  return {
    operationId: 'putClaim',
    summary: 'Say what a claim rests on and publishes',
    parameters: [id],
    requestBody: { required: true, content: { 'application/json': { schema: named('ClaimBody') } } },
    responses: {
      200: success('It was replaced.', named('Claim')),
      201: success('It was created.', named('Claim')),
      400: problem(`The body is not JSON, or is nested more than ${MAX_DEPTH} levels deep.`),
      ...unauthorised,
      403: problem('The token may only read.'),
      412: problem('If-Match or If-None-Match does not hold.'),
      413: problem(`The body is larger than ${MAX_BODY_BYTES} bytes.`),
      415: problem('The body is not sent as application/json.'),
      422: problem('A key is wrong, a source is unknown, or a value is not of its field’s type.'),
    },
  };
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
