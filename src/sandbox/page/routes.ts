import { readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { z } from 'zod';
import { Refusal } from '../../core/refusal.js';
import { MB } from '../../core/size.js';
import type { Html } from '../html.js';
import { readBody } from '../loopback.js';
import type { Page } from '../site/server.js';
import { ImpossibleAction, SlackError } from '../slack/errors.js';
import { parseJson } from '../slack/json.js';
import { actionSchema, perform } from './actions.js';
import type { Demo } from './demo.js';
import { mainPage } from './render/main-page.js';
import { portalPage } from './render/portal.js';
import { screenAt } from './screen.js';

/** Room for an attachment somewhat over Slack's limit, in base64, so that the dialog can refuse it. */
const MAX_ACTION_BYTES = 32 * MB;

const ASSETS = new Set(['client.js', 'morph.js', 'page.css', 'slack.css', 'blocks.css']);

export const plain = (status: number, body: string): Page => ({
  status,
  body,
  headers: { 'content-type': 'text/plain; charset=utf-8' },
});
const NOT_FOUND = plain(404, 'The demo has nothing at this address.');

const page = ({ source }: Html): Page => ({ body: source });

const download = (name: string, body: string | Buffer): Page => ({
  body,
  headers: {
    'content-type': 'application/octet-stream',
    'content-disposition': `attachment; filename*=UTF-8''${encodeURIComponent(name.toWellFormed()).replaceAll("'", '%27')}`,
  },
});

export async function show(demo: Demo, { pathname, searchParams }: URL): Promise<Page> {
  const name = pathname.slice(1);
  if (ASSETS.has(name)) {
    const type = name.endsWith('.js') ? 'text/javascript' : 'text/css';
    return {
      body: await readFile(new URL(`public/${name}`, import.meta.url)),
      headers: { 'content-type': `${type}; charset=utf-8` },
    };
  }
  switch (name) {
    case '':
      return page(mainPage(screenAt(demo, searchParams), await demo.botState()));
    case 'portal':
      return page(await portalPage(demo));
    case 'offers.csv':
      return download(name, demo.samples.csv);
    case 'file': {
      const file = demo.workspace.files.get(searchParams.get('id') ?? '');
      return file ? download(file.name, file.bytes) : NOT_FOUND;
    }
    case 'partner': {
      // A browser cannot resolve the sample hosts, so their pages are shown from here.
      const sample = demo.samples.visit(searchParams.get('url') ?? '');
      const policy = { 'content-security-policy': "default-src 'none'; object-src 'self'; style-src 'unsafe-inline'" };
      return sample ? { ...sample, headers: { ...sample.headers, ...policy } } : NOT_FOUND;
    }
    default:
      return NOT_FOUND;
  }
}

export async function receiveAction(demo: Demo, request: IncomingMessage, { searchParams }: URL): Promise<Page> {
  const body = await readBody(request, MAX_ACTION_BYTES);
  if (!body) return plain(413, 'That is too large: Slack takes files of up to 10 MB in a dialog.');
  const parsed = actionSchema.safeParse(parseJson(body.toString()));
  if (!parsed.success) return plain(400, z.prettifyError(parsed.error));
  try {
    await perform(demo, screenAt(demo, searchParams), parsed.data);
    return { status: 204 };
  } catch (error) {
    if (error instanceof ImpossibleAction || error instanceof Refusal || error instanceof SlackError)
      return plain(409, error.message);
    throw error;
  } finally {
    demo.workspace.changes.announce();
  }
}
