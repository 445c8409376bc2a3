import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';
import { parseOr, SlackError } from '../errors.js';
import { parseJson } from '../json.js';
import type { Workspace } from '../workspace.js';
import { receiveUpload } from './files.js';
import { callMethod } from './methods.js';
import { respond } from './responses.js';

export interface ApiResponse {
  status: number;
  headers?: Record<string, string | number>;
  body: string | Buffer;
}

/** A request that was understood, and has not yet taken effect. */
export interface Route {
  /** As faults and the list of calls name it. */
  method: string;
  args: Record<string, unknown>;
  run(): ApiResponse | Promise<ApiResponse>;
  /** The Web API refuses with status 200; the other addresses do not. */
  refusalStatus: number;
}

export const jsonResponse = (value: object, status = 200, headers = {}): ApiResponse => ({
  status,
  headers: { 'content-type': 'application/json; charset=utf-8', ...headers },
  body: JSON.stringify(value),
});

const SIGN_IN_PAGE: ApiResponse = {
  status: 200,
  headers: { 'content-type': 'text/html' },
  body: '<!doctype html><title>Slack</title><h1>Sign in to your workspace</h1>',
};

const record = z.record(z.string(), z.unknown());

export function routeOf(workspace: Workspace, url: URL, headers: IncomingHttpHeaders, body: Buffer): Route | null {
  const [, area, name = ''] = url.pathname.split('/');
  const bearer = /^Bearer (.+)/.exec(headers.authorization ?? '')?.[1];
  const isJson = headers['content-type']?.startsWith('application/json');

  switch (area) {
    case 'api': {
      const given = isJson
        ? record.safeParse(parseJson(body.toString())).data
        : Object.fromEntries(new URLSearchParams(body.toString()));
      // Bolt adds these two to any call.
      const { token, team_id, ...args } = { ...Object.fromEntries(url.searchParams), ...given };
      const scopes = { 'x-oauth-scopes': workspace.manifest.oauth_config.scopes.bot.join(',') };
      const run = (): ApiResponse =>
        jsonResponse({ ok: true, ...callMethod(workspace, name, bearer ?? token, args) }, 200, scopes);
      return { method: name, args, run, refusalStatus: 200 };
    }
    case 'upload': {
      const run = async (): Promise<ApiResponse> => ({
        status: 200,
        body: `OK - ${await receiveUpload(workspace, name, headers, body)}`,
      });
      return { method: 'upload', args: { file: name }, run, refusalStatus: 400 };
    }
    case 'responses': {
      const given = parseJson(body.toString());
      const run = (): ApiResponse => {
        respond(
          workspace,
          'response_url',
          workspace.responseUrls.redeem(name),
          parseOr('invalid_payload', record, given),
        );
        return jsonResponse({ ok: true });
      };
      return { method: 'response_url', args: record.safeParse(given).data ?? {}, run, refusalStatus: 404 };
    }
    case 'files-pri': {
      const id = name.split('-')[1] ?? '';
      const run = (): ApiResponse => {
        const { credentials, isTokenRevoked, files } = workspace;
        if (bearer !== credentials.botToken || isTokenRevoked || !workspace.hasScope('files:read')) return SIGN_IN_PAGE;
        const file = files.get(id);
        if (!file) throw new SlackError('file_not_found');
        // Slack sends a PDF's `url_private` on to another host, where the token must not go.
        if (file.name.endsWith('.pdf') && !url.pathname.includes('/download/'))
          return { status: 302, headers: { location: `${workspace.origin}/another-host` }, body: '' };
        return { status: 200, headers: { 'content-type': 'application/octet-stream' }, body: file.bytes };
      };
      return { method: 'download', args: { file: id }, run, refusalStatus: 404 };
    }
    default:
      return null;
  }
}
