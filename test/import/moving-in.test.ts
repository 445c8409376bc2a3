import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/databases.js';
import { makePdf } from '../support/pdf.js';
import { startWorld, terms } from '../support/world.js';

test('what another monitor could read is read after the import, and a second import adds nothing', async () => {
  const world = await startWorld({ mode: null });
  const { site } = world;
  const as = (type: string, body: string | Buffer) => ({ body, headers: { 'content-type': type } });
  const offer = `${terms()}<script type="application/ld+json">{"offers": {"price": 9.50}}</script>`;
  const download = (version: string) => terms(`<a href="/tool-${version}.zip">Download</a>`);
  const importing = async (content: string) => {
    const path = join(scratchFolder(), 'file');
    writeFileSync(path, content);
    return world.cli('import', path);
  };

  const watching = {
    a: { title: 'Fares', url: site.serve('/fares', as('application/json', '{"fare": 2.40}')) },
    b: { title: 'List', url: site.serve('/get?id=7', as('application/pdf', makePdf([['Fee: 9 euros']]))) },
    c: { title: 'Version', url: site.serve('/version.txt', as('text/plain', '1.4.2')).replace('https', 'http') },
    d: { title: 'Offer', url: site.serve('/offer', offer), include_filters: ['json:$.offers.price'] },
  };
  const jobs = `name: Tool\nurl: ${site.serve('/tool', download('v1'))}\n---\ncommand: df -h`;
  expect(await importing(JSON.stringify({ watching }))).toMatchObject({ status: 0 });
  expect(await importing(jobs)).toMatchObject({ status: 0, err: expect.stringContaining('Left out: job 2') });
  await world.check();
  for (const [id, text] of Object.entries({ fares: '2.40', list: 'Fee: 9 euros', version: '1.4.2', offer: '9.50' }))
    expect((await world.cli('diff', id)).out).toContain(text);
  await world.decide('tool', { kind: 'accept' });
  expect(await world.change('tool', download('v2'))).toMatchObject({ outcome: 'changed' });

  await world.cli('source', 'edit', 'list', '--watch', 'pdf');
  expect((await importing(JSON.stringify({ watching }))).err).toContain('0 sources added, 4 already watched');
  await importing(`sources:\n  - { id: list, url: "${watching.b.url}", name: Fees }`);
  expect((await world.cli('source', 'list', '--json')).rows[1]).toMatchObject({ name: 'Fees', rule: { watch: 'pdf' } });
});
