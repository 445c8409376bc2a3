import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { createBrowser } from '../../browser/browser.js';
import { RUN_DOCTOR } from '../../browser/failures.js';
import type { Program } from '../../browser/program.js';
import { type Diagnosis, failed, ok, skipped } from '../../core/diagnosis.js';
import { isLoaded } from '../../core/schedule.js';
import type { Source } from '../../core/stored.js';
import { counted } from '../../core/words.js';

const LOOPBACK = '127.0.0.1';
const INSTALL = 'Install Chromium, or set SMALLPRINT_BROWSER to its path.';

/** The program, its flags, and a canary: a page that tries to reach this machine behind Smallprint's back. */
export async function* checkBrowser(program: Program | null, sources: Source[]): AsyncGenerator<Diagnosis> {
  const needing = sources.filter(({ spec }) => isLoaded(spec) && spec.rule.render).length;
  if (!program) {
    yield needing > 0
      ? failed('browser', `There is none, so ${counted(needing, 'source')} cannot be read.`, INSTALL)
      : skipped('browser', 'There is none. Only pages that scripts build need one.', INSTALL);
    return;
  }

  const canary = await startCanary();
  // The canary's page needs nothing, so nothing is fetched.
  const browser = createBrowser({ program, fetcher: { request: () => Promise.resolve({ kind: 'cut_off' }) } });
  const raw = { body: Buffer.from(canary.page), contentType: 'text/html', url: 'https://canary.invalid/' };
  const rendering = await browser.render({ raw, hosts: [] }).finally(() => browser.close().finally(canary.close));
  if (rendering.kind !== 'rendered' || !Buffer.from(rendering.raw.body).includes('2 routes tried')) {
    const cause =
      rendering.kind === 'failure'
        ? rendering.failure.message.replace(RUN_DOCTOR, '')
        : 'It did not run a test page’s script.';
    yield failed('browser', cause, 'See “Setting it up” in docs/browser.md. SMALLPRINT_BROWSER=none does without one.');
    return;
  }

  const isOurs = 'path' in program;
  yield ok(
    'browser',
    `Chromium ${rendering.version} runs scripts, and has the flags that cut it off from the network.`,
  );
  if (canary.reached.size > 0) {
    const message = `A test page reached this machine over ${[...canary.reached].join(' and ')}, in spite of those flags.`;
    yield failed(
      'browser seal',
      message,
      'Set SMALLPRINT_BROWSER=none, and look for a policy or proxy that overrules them.',
    );
  } else if (isOurs) {
    const untested = 'Other addresses were not tried, nor whether it would have got through without the flags.';
    yield ok('browser seal', `A test page did not reach this machine by WebSocket or WebRTC. ${untested}`);
  } else {
    const message = 'A test page did not reach this machine, but that proves nothing of a browser on another.';
    yield skipped('browser seal', message, 'Give that browser no network but the way from Smallprint to it.');
  }
  if (!isOurs) yield skipped('browser sandbox', 'Smallprint did not start it.', 'Do not start it with --no-sandbox.');
  else if (process.getuid?.() === 0)
    yield skipped(
      'browser sandbox',
      'Chromium has no sandbox when it runs as root.',
      'Run Smallprint as another user.',
    );
  else yield ok('browser sandbox', 'Chromium was started with its sandbox.');
}

async function startCanary(): Promise<{ page: string; reached: Set<string>; close: () => void }> {
  const reached = new Set<string>();
  const tcp = createServer((socket) => {
    reached.add('TCP');
    socket.destroy();
  }).listen(0, LOOPBACK);
  const udp = createSocket('udp4', () => reached.add('UDP')).bind(0, LOOPBACK);
  await Promise.all([once(tcp, 'listening'), once(udp, 'listening')]);
  const page = `<!doctype html><body><script>
    const routes = [
      new WebSocket('wss://${LOOPBACK}:${(tcp.address() as AddressInfo).port}/'),
      new RTCPeerConnection({ iceServers: [{ urls: 'stun:${LOOPBACK}:${udp.address().port}' }] }),
    ];
    routes[1].createDataChannel('');
    routes[1].setLocalDescription();
    setTimeout(() => document.body.append(routes.length + ' routes tried'), 500);
  </script>`;
  const close = (): void => {
    tcp.close();
    udp.close();
  };
  return { page, reached, close };
}
