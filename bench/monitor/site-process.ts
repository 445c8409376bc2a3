// The sites, in a process of their own, so that their work is counted for neither monitor.
import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { sendPage, startSite } from '../../src/sandbox/site/server.js';
import { type Page, urlOf } from './pages.js';

const NGINX_KEEP_ALIVE_MS = 75_000;
const ROBOTS = 'User-agent: *\nDisallow: /admin/\nDisallow: /search\nDisallow: /*?session=\nAllow: /admin/help\n';

const [{ pages, sources, pagesAHost }] = (await once(process, 'message')) as [
  { pages: Page[]; sources: number; pagesAHost: number },
];
const site = await startSite({ keepAliveMs: NGINX_KEEP_ALIVE_MS });
const editions = [0, 1].map((edition) =>
  pages.map(({ body }) => gzipSync(Buffer.concat([body, Buffer.from(`<!-- build ${edition} -->`)]))),
);
let edition = 0;

for (let source = 0; source < sources; source++) {
  const url = urlOf(source, pagesAHost);
  site.serve(new URL('/robots.txt', url).href, { body: ROBOTS, headers: { 'content-type': 'text/plain' } });
  site.serve(url, (request, response) => {
    const body = editions[edition][source % pages.length];
    sendPage({ body, headers: { 'content-encoding': 'gzip' } }, request, response);
  });
}

process.on('message', (wanted: number) => {
  edition = wanted;
  // Real runs are too far apart to share a connection.
  site.hangUp();
  process.send!(site.log.splice(0).filter(({ path, status }) => path.startsWith('/terms/') && status === 200).length);
});
process.on('disconnect', () => process.exit());
process.send!({ port: site.network.port, ca: site.network.ca });
