import { spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { SEAL } from '../../src/browser/seal.js';
import { listenOnLoopback, LOOPBACK } from '../../src/sandbox/loopback.js';
import { findChromium, lacksChromium } from '../support/browser.js';
import { failureOf, linesOf, useBrowsers } from './support.js';

const inWorker = (kind: string, code: string) =>
  `<script>new ${kind}(URL.createObjectURL(new Blob([${JSON.stringify(code)}], { type: 'text/javascript' })))</script>`;
const peer = (server: object) =>
  `<script>{ const peer = new RTCPeerConnection({ iceServers: [${JSON.stringify(server)}] });
    (window.peers ??= []).push(peer); peer.createDataChannel(''); peer.setLocalDescription(); }</script>`;

/** Each way in which a page may try to reach an address. */
const routes: Record<string, (at: string) => string> = {
  fetch: (at) => `<script>fetch('https://${at}/')</script>`,
  webSocket: (at) => `<script>new WebSocket('wss://${at}/')</script>`,
  worker: (at) => inWorker('Worker', `fetch('https://${at}/')`),
  workerSocket: (at) => inWorker('Worker', `new WebSocket('wss://${at}/')`),
  sharedWorkerSocket: (at) => inWorker('SharedWorker', `new WebSocket('wss://${at}/')`),
  frame: (at) => `<iframe src="https://${at}/"></iframe>`,
  prefetch: (at) => `<link rel=prefetch href="https://${at}/">`,
  preconnect: (at) => `<link rel=preconnect href="https://${at}/">`,
  redirect: (at) => `<script>fetch('/redirect?https://${at}/')</script>`,
  turnOverTcp: (at) => peer({ urls: `turn:${at}?transport=tcp`, username: 'a', credential: 'b' }),
  stunOverUdp: (at) => peer({ urls: `stun:${at}` }),
};

/** A listener on loopback for each route, and a page that tries them all. */
async function startTargets() {
  const reached = new Set<string>();
  let page = '<p>Tried</p>';
  for (const [name, route] of Object.entries(routes)) {
    if (name.endsWith('Udp')) {
      const socket = createSocket('udp4', () => reached.add(name)).bind(0, LOOPBACK);
      await once(socket, 'listening');
      onTestFinished(() => void socket.close());
      page += route(`${LOOPBACK}:${socket.address().port}`);
    } else {
      const listening = await listenOnLoopback(createServer((socket) => (reached.add(name), socket.destroy())));
      onTestFinished(() => listening.close());
      page += route(`${LOOPBACK}:${listening.port}`);
    }
  }
  return { page, reached: () => [...reached].sort() };
}

const redirect = (request, response) => response.writeHead(302, { location: request.url.split('?')[1] }).end();

/** Sealed or not, it can reach nothing but loopback. Gives the address at which it can be driven. */
async function startChromium(...args: string[]) {
  const profile = mkdtempSync(join(tmpdir(), 'smallprint-test-browser-'));
  const flags = [
    ...['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--no-proxy-server', '--disable-sync'],
    ...['--disable-background-networking', '--disable-component-update', '--remote-debugging-port=0'],
    // Chromium's own care for loopback would hide a hole in the seal, and it would announce itself by multicast.
    '--allow-loopback-in-peer-connection',
    '--disable-features=LocalNetworkAccessChecks,WebRtcHideLocalIpsWithMdns,MediaRouter,WebUIOmniboxPopup,WebUIOmniboxAimPopup',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    `--user-data-dir=${profile}`,
  ];
  const chromium = spawn(findChromium()!, [...flags, ...args], { detached: true, stdio: ['ignore', 'ignore', 'pipe'] });
  onTestFinished(async () => {
    process.kill(-chromium.pid!, 'SIGKILL');
    await once(chromium, 'exit');
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  let said = '';
  chromium.stderr.on('data', (chunk) => (said += chunk));
  return vi.waitUntil(() => /ws:\/\/\S+(?=\n)/.exec(said)?.[0], 60_000);
}

describe.skipIf(lacksChromium())('the seal', () => {
  const parts = useBrowsers();

  it('is needed: without it every route gets through, and such a browser is refused', async () => {
    const { page, reached } = await startTargets();
    const server = await listenOnLoopback(
      createHttpServer((request, response) =>
        request.url!.startsWith('/redirect')
          ? redirect(request, response)
          : response.setHeader('content-type', 'text/html').end(page),
      ),
    );
    onTestFinished(() => server.close());
    const address = await startChromium(
      '--enable-automation',
      `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${LOOPBACK}`,
      `http://${LOOPBACK}:${server.port}/`,
    );
    await vi.waitFor(() => expect(reached()).toEqual(Object.keys(routes).sort()), 30_000);

    const refusal = failureOf(await parts.open({ program: { address } }).show('<p>'));
    expect(refusal).toContain('--host-resolver-rules=MAP * ~NOTFOUND --webrtc-ip-handling-policy');
  });

  it.for(['that Smallprint starts', 'that is running'])('lets no route through in a browser %s', async (kind) => {
    const { page, reached } = await startTargets();
    parts.site.serve('/redirect', redirect);
    const browser = parts.open(
      kind === 'that is running' ? { program: { address: await startChromium(...SEAL) } } : {},
    );

    // The timer keeps the page open for longer than the routes need.
    const lines = await linesOf(await browser.show(`${page}<script>setTimeout(() => {}, 2000)</script>`));
    // A frame that was refused reads as its address.
    expect(lines).toEqual(['Tried', `<${/iframe src="(.*?)"/.exec(page)![1]}>`]);
    await browser.close();
    expect(reached()).toEqual([]);
  });
});
