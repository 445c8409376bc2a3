import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Clock } from '../../core/time.js';
import { listenOnLoopback, LOOPBACK } from '../loopback.js';
import { publishSamples } from '../samples/index.js';
import { type Page, sendPage, type Site } from '../site/server.js';
import type { Slack } from '../slack/index.js';
import type { BotState, Demo, Portal } from './demo.js';
import { plain, receiveAction, show } from './routes.js';

export interface DemoPageOptions {
  slack: Slack;
  /** The samples are published on it, if they are not yet. */
  site: Site;
  clock: Clock;
  port?: number;
  botState: () => Promise<BotState>;
  /** Loads every source now. Called after each change to a partner's page. */
  checkNow: () => Promise<void>;
  moveClock: (ms: number) => Promise<void>;
  portal: Portal;
}

export interface DemoPage {
  url: string;
  close(): Promise<void>;
}

/** A burst of changes is told to the browser once. */
const GATHER_CHANGES_MS = 25;

const HEADERS = new Map([
  [
    'content-security-policy',
    "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
  ],
  ['x-content-type-options', 'nosniff'],
  ['cache-control', 'no-store'],
]);

/** Another site can neither reach the demo under a name of its own, nor post to it from a visitor's browser. */
function isOwn({ method, headers: { host = '', origin, 'content-type': type } }: IncomingMessage): boolean {
  if (![LOOPBACK, 'localhost'].includes(host.replace(/:\d+$/, ''))) return false;
  return method === 'GET' || (origin === `http://${host}` && type === 'application/json');
}

function streamChanges({ workspace }: Demo, response: ServerResponse): void {
  let timer: NodeJS.Timeout | undefined;
  const tell = (): void => {
    timer = undefined;
    response.write('data: changed\n\n');
  };
  const unsubscribe = workspace.changes.subscribe(() => (timer ??= setTimeout(tell, GATHER_CHANGES_MS)));
  response.once('close', () => {
    unsubscribe();
    clearTimeout(timer);
  });
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  tell();
}

/** The demo's browser page: the stand-in's Slack, a panel for playing the partner, and a sample portal at `/portal`. */
export async function startDemoPage({ slack, site, port, ...rest }: DemoPageOptions): Promise<DemoPage> {
  const demo: Demo = { ...rest, workspace: slack.workspace, samples: publishSamples(site), suggestions: new Map() };

  async function answer(request: IncomingMessage): Promise<Page> {
    if (!isOwn(request)) return plain(403, 'The demo answers only its own page.');
    const url = new URL(request.url ?? '/', `http://${LOOPBACK}`);
    if (request.method === 'GET') return show(demo, url);
    return request.method === 'POST' && url.pathname === '/action'
      ? receiveAction(demo, request, url)
      : plain(405, 'Not allowed.');
  }

  const server = createServer((request, response) => {
    response.setHeaders(HEADERS);
    if (request.url === '/changes' && isOwn(request)) {
      streamChanges(demo, response);
      return;
    }
    void answer(request)
      .catch((error: unknown) => plain(500, String(error)))
      .then((page) => sendPage(page, request, response));
  });
  const listening = await listenOnLoopback(server, port);
  return { url: `http://${LOOPBACK}:${listening.port}/`, close: () => listening.close() };
}
