import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { describe, expect, it, vi } from 'vitest';
import { MB } from '../../src/core/size.js';
import { lacksChromium } from '../support/browser.js';
import { browserProcesses, processes } from '../support/processes.js';
import { RESTLESS_PAGE, serveLateData } from './restless-page.js';
import { failureOf, HOST, linesOf, rendered, script, styles, useBrowsers } from './support.js';

const SAY = `<script>const say = (text) => document.body.append(Object.assign(document.createElement('p'), { textContent: text }));
  const sayFrom = (...request) => fetch(...request).then((answer) => answer.text()).then(say)</script><body>`;

describe.skipIf(lacksChromium())('a rendering', () => {
  const parts = useBrowsers();
  const browser = parts.open();
  const asked = (path: string) => parts.site.log.filter((request) => request.path === path);

  it('reads prices by every way in which they come', async () => {
    const { site } = parts;
    const cors = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' };
    site.serve('/get', 'Fetched €1');
    site.serve('/post', async (request, response) => response.end(`Posted ${await text(request)}`));
    site.serve('/hop', { status: 302, headers: { location: 'https://cdn.other.example/moved' } });
    site.serve('https://cdn.other.example/moved', { body: 'Redirected €3', headers: cors });
    site.serve('/slow', (_, response) => setTimeout(() => response.end('Slow €4'), 2000));
    site.serve(
      'https://shop.other.example/frame',
      `<title>Shop</title><p>Framed €6 <a href="list.pdf">List</a></p><iframe src="https://${HOST}/inner"></iframe>`,
    );
    site.serve('/inner', '<p>Nested €7');
    site.serve('/worker.js', script(`fetch('/get').then(() => postMessage('Worked €8'))`));
    site.serve('/late', 'Late €9');
    site.serve('/below', 'Below €10');
    site.serve('https://api.acme.example/query', { body: 'Allowed €11', headers: cors });
    site.serve('/cookie', (request, response) => response.end(`Cookie ${request.headers.cookie}`));

    const rendering = await browser.show(
      `${SAY}<noscript>Turn on scripts</noscript><div id=host><b>Slotted</b><i slot=none>Unslotted</i></div>
      <iframe src="https://shop.other.example/frame"></iframe><iframe srcdoc="<p>Inline €12"></iframe><iframe></iframe>
      <div style="height: 3000px"></div><hr id=end><script>
        sayFrom('/get'); sayFrom('/post', { method: 'POST', body: '€2' }); sayFrom('/hop'); sayFrom('/slow'); sayFrom('/cookie');
        sayFrom('https://api.acme.example/query', { method: 'POST', body: '{}', headers: { 'content-type': 'application/json' } });
        host.attachShadow({ mode: 'closed' }).innerHTML = '<p>Shadow €5 <slot></slot></p>';
        new Worker('/worker.js').onmessage = ({ data }) => say(data);
        setTimeout(() => sayFrom('/late'), 1200);
        const seen = new IntersectionObserver(([entry]) => entry.isIntersecting && (seen.disconnect(), sayFrom('/below')));
        seen.observe(end);
      </script>`,
      { hosts: [HOST, 'api.acme.example'], cookies: ['visit=1'] },
    );
    expect((await linesOf(rendering)).sort()).toEqual(
      [
        ...['Fetched €1', 'Posted €2', 'Redirected €3', 'Slow €4', 'Shadow €5 Slotted'],
        ...['Framed €6 List <https://shop.other.example/list.pdf>', 'Nested €7', 'Worked €8', 'Late €9'],
        ...['Below €10', 'Allowed €11', 'Inline €12', 'Cookie visit=1'],
      ].sort(),
    );
    expect(rendered(rendering).raw.rendered!.missing).toEqual([]);
    expect(asked('/page')).toEqual([]);
    expect(asked('/get')[0]!.headers['user-agent']).toMatch(/^Smallprint\//);
  });

  it('brings a restless page to rest at a point that does not depend on the network', async () => {
    serveLateData(parts.site, () => 700);
    const lines = await linesOf(await browser.show(RESTLESS_PAGE));
    // Three seconds are four slides and twelve ticks.
    expect(lines.slice(0, 4)).toEqual(['Plans', 'Slide 4', 'Tick 5', 'The plan costs €29.']);
  });

  it('marks what a style sheet strikes out or hides, and nothing else', async () => {
    parts.site.serve(
      '/look.css',
      styles(`#a { text-decoration: line-through } #b { display: none } #c, #d { visibility: hidden }
      #d b { visibility: visible } #e { display: contents } #f { content-visibility: auto; margin-top: 3000px }`),
    );
    const { raw } = rendered(
      await browser.show(`<link rel=stylesheet href=/look.css><p id=a>a</p><div id=b><p id=b2>b</p></div><p id=c>c</p><p id=d><b>d</b></p>
        <div id=e>e</div><p id=g data-smallprint-hidden>g<select id=h><option id=i>i</select></p><div id=f><p id=f2>f</p></div>`),
    );
    const marks = [
      ...Buffer.from(raw.body)
        .toString()
        .matchAll(/id="(\w+)" data-smallprint-(\w+)/g),
    ];
    expect(marks.map(([, id, mark]) => `${id} ${mark}`)).toEqual(['a struck', 'b hidden', 'c hidden']);
  });

  it('sends nothing that a visitor would have to ask for, keeps nothing, and names what it could not get', async () => {
    const { site } = parts;
    site.serve('https://closed.acme.example/robots.txt', { body: 'User-agent: *\nDisallow: /' });
    site.serve('/down', { status: 503 });
    const before = site.log.length;
    const rendering = await browser.show(
      `${SAY}<form action=/form method=post></form><form action=/form></form><img src=/picture><a href=/file download></a><script>
        say('Kept: ' + document.cookie + (localStorage.mark ?? 'nothing')); localStorage.mark = 'this';
        alert('Hello'); say(confirm('Agree?'));
        navigator.sendBeacon('/beacon', 'x'); fetch('/beacon', { method: 'POST', body: 'x', keepalive: true });
        document.forms[0].submit(); document.forms[1].requestSubmit(); open('/popup');
        fetch('/delete', { method: 'DELETE' }); new EventSource('/events');
        fetch('https://stats.other.example/count', { method: 'POST', body: 'x' });
        fetch('https://api.acme.example/count', { method: 'POST', body: 'x' });
        fetch('/down?id=1'); fetch('https://closed.acme.example/prices');
        document.querySelector('a').click();
      </script>`,
      { hosts: [HOST, 'closed.acme.example'] },
    );
    expect(await linesOf(rendering)).toEqual(['Kept: nothing', 'false']);
    const requested = () =>
      site.log
        .slice(before)
        .map(({ path }) => path)
        .filter((path) => path !== '/robots.txt');
    expect(requested()).toEqual(['/down?id=1']);
    expect(rendered(rendering).raw.rendered!.missing).toEqual([
      { url: 'https://api.acme.example/count', cause: 'a POST to a host that nobody allowed', requested: false },
      { url: 'https://closed.acme.example/prices', cause: 'forbidden by robots.txt', requested: false },
      { url: `https://${HOST}/down`, cause: 'HTTP 503 Service Unavailable', requested: true },
    ]);

    const screenshot = await rendered(rendering).screenshot();
    expect(Buffer.from(screenshot!).toString('latin1', 6, 10)).toBe('JFIF');
    expect(requested()).toEqual(['/down?id=1', '/picture']);
  });

  it('reports a navigation, and does not make it', async () => {
    expect(await browser.show(`<script>location = '/elsewhere'</script>`)).toEqual({
      kind: 'moved',
      url: `https://${HOST}/elsewhere`,
    });
    expect(asked('/elsewhere')).toEqual([]);
  });
});

describe.skipIf(lacksChromium() || process.platform !== 'linux')('a bad page', () => {
  const parts = useBrowsers();
  const gone = (started: { pid: number }[]) =>
    vi.waitFor(
      () => expect(processes().filter(({ pid }) => started.some((one) => one.pid === pid))).toEqual([]),
      10_000,
    );
  /** The processes of the browser, at the moment at which the page asks for this script. */
  const whenRunning = (then = '') =>
    new Promise<ReturnType<typeof browserProcesses>>((resolve) =>
      parts.site.serve('/running.js', (_, response) => {
        resolve(browserProcesses());
        response.end(then);
      }),
    );
  const RUNNING = '<script src=/running.js></script>';

  it('is read at the limit if it never goes quiet, and fails if it never lets go', async () => {
    const browser = parts.open({ limits: { settleMs: 3000, captureMs: 4000, requests: 5 } });
    parts.site.serve('/more', 'More');
    const restless = await browser.show(`<p>Price €1</p><script>
      setInterval(() => document.body.classList.toggle('on'), 20);
      (onscroll = () => fetch('/more?' + Math.random()).finally(() => (document.body.style.height = scrollY + 3000 + 'px')))();
    </script>`);
    expect(await linesOf(restless)).toEqual(['Price €1']);
    expect(rendered(restless).raw.rendered!.missing).toEqual([]);
    expect(parts.site.log.filter(({ path }) => path.startsWith('/more')).length).toBeLessThanOrEqual(5);

    const running = whenRunning('for (;;);');
    expect(failureOf(await browser.show(RUNNING))).toContain('too busy');
    expect((await running).length).toBeGreaterThan(3);
    await gone(await running);
  });

  it('fails if it hogs memory or its browser is killed, and the next page is read', async () => {
    const browser = parts.open({ limits: { memoryBytes: 300 * MB, idleMs: 1 } });

    let running = whenRunning(
      'const kept = []; while (kept.length < 50) kept.push(new Uint8Array(1e7).fill(1)); for (;;) kept[0][0]++;',
    );
    expect(failureOf(await browser.show(RUNNING))).toContain('more than 300 MB');
    await gone(await running);

    running = whenRunning();
    const killed = browser.show(RUNNING);
    const started = await running;
    expect(readFileSync(`/proc/${started[0]!.pid}/environ`, 'utf8')).not.toContain('VITEST');
    const chromium = started.find(({ command }) => command.includes('--remote-debugging-pipe'))!;
    const [playwrights, ours] = [...chromium.command.matchAll(/--disable-features=([\w,]+)/g)].map(([, list]) =>
      list.split(','),
    );
    expect(ours).toEqual(expect.arrayContaining(playwrights));
    process.kill(chromium.pid, 'SIGKILL');
    expect(failureOf(await killed)).toContain('crashed or was stopped');
    await gone(started);

    running = whenRunning();
    expect(await linesOf(await browser.show(`<p>Fine${RUNNING}`))).toEqual(['Fine']);
    // It is idle by now.
    await gone(await running);
  });
});
