import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stringify } from 'yaml';
import { measure } from './processes.js';
import { type Edition, editionFor, type Sites, type Workload } from './sites.js';

/** Debian's own, which sees Debian's packages. */
const PYTHON = '/usr/bin/python3';
const LAUNCHER = fileURLToPath(new URL('launch-urlwatch.py', import.meta.url));

/** Null where urlwatch or html2text is not installed. */
export function urlwatchVersion() {
  const asked = spawnSync(PYTHON, ['-c', 'import html2text, urlwatch; print(urlwatch.__version__)']);
  return asked.status === 0 ? asked.stdout.toString().trim() : null;
}

/** urlwatch with a job for each source, after its first run. */
export async function prepareUrlwatch(sites: Sites, sources: number, folder: string) {
  mkdirSync(folder);
  const jobs = Array.from({ length: sources }, (_, source) => {
    const { url, select, remove } = sites.source(source);
    const css = { selector: select.join(', '), ...(remove.length > 0 && { exclude: remove.join(', ') }) };
    return { url, filter: [{ css }, { html2text: 'pyhtml2text' }] };
  });
  writeFileSync(join(folder, 'urls.yaml'), jobs.map((job) => stringify(job)).join('---\n'));
  writeFileSync(join(folder, 'ca.pem'), sites.ca);
  const env = { HOME: folder, BENCH_PORT: String(sites.port), REQUESTS_CA_BUNDLE: 'ca.pem' };
  const args = [LAUNCHER, '--urls', 'urls.yaml', '--config', 'config.yaml', '--cache', './cache.db'];

  let edition: Edition = 0;
  const run = () => sites.serving(edition, sources, () => measure(PYTHON, args, env, folder));
  const first = await run();
  assert.equal(first.output.match(/^\d+\. NEW: /gm)?.length, sources, 'pages that urlwatch read');
  return {
    async check(workload: Workload) {
      edition = editionFor(workload, edition);
      const { output, usage } = await run();
      assert.equal(output, '', 'urlwatch reported a change or an error');
      return usage;
    },
  };
}
