import { describe, expect, it } from 'vitest';
import { withoutNoise } from '../../src/read/text/finish.js';
import { expectRefusal, fixture, matching, read, sourcesOf, zipOf } from './support.js';

describe('urlwatch and webchanges jobs', () => {
  it('come over with what has an equal here, and name the rest', async () => {
    const file = await read(fixture('jobs.yaml'));
    expect(file.entries).toMatchObject([
      {
        source: {
          id: 'summer-offer',
          url: 'https://www.acme.example/summer',
          tags: ['travel', '2026'],
          rule: { select: ['main'], remove: ['.advert'] },
        },
        notes: [],
      },
      { where: 'job 2', source: { paused: true, rule: { select: ['[class="terms wide"]'] } }, notes: [] },
      {
        source: { rule: { select: ['xpath://article'], order: 'ignore', links: 'all', render: true } },
        notes: [/shellpipe/, /compared markup/, /headers/, /max_tries/].map(matching),
      },
      { where: 'job 5', source: { rule: { watch: 'json', select: ['$.plans[*].price'] } }, notes: [] },
      { source: { rule: { watch: 'pdf' } }, notes: [matching(/password/)] },
    ]);
    expect([file.problems, file.notes[0]]).toEqual([[], matching(/^Left out: job 4. It runs a command/)]);
    expect(JSON.stringify(file)).not.toContain('made-up-secret');

    const lines = ['Visitors: 9', 'Printed on (today).', 'Printed on today', '30 days ref a1'];
    expect(await withoutNoise(lines, file.entries[0].source.rule)).toEqual(['Printed on today', '30 days']);
  });

  it.each([
    ['url: https://a.example\nuse_browser: firefox', true, []],
    ['url: https://a.example\nuse_browser: no', undefined, []],
    [
      'navigate: https://a.example\ninitialization_js: login()',
      true,
      [/script in “initialization_js”.*clicks nothing/],
    ],
    ['navigate: https://a.example/terms.pdf', undefined, [/browser, which is only for web pages/]],
  ])('take their browser along: %j', async (job, render, notes) => {
    const [entry] = (await read(`${job}\nfilter: [{css: main}, html2text]`)).entries;
    expect(entry.source.rule.render).toBe(render);
    expect(entry.notes.filter((note) => /browser|script/.test(note))).toEqual(notes.map(matching));
  });

  it.each([
    ['[{grepi: "(?<=a)b"}]', /pattern “\(\?<=a\)b”/],
    ['[{grepi: nonce}, html2text]', /works on the HTML/],
    ['[{re.sub: "^.*"}]', /re\.sub/],
    ['[{re.sub: {pattern: a, repl: b}}]', /re\.sub/],
    ['[{css: "a[["}]', /whole content/],
    ['[{jq: ".a | length"}]', /jq program/],
    ['[{grep: price}]', /grep/],
  ])('leave %s behind, and say so', async (filter, note) => {
    const { entries } = await read(`url: https://a.example\nfilter: ${filter}`);
    expect(entries).toMatchObject([
      { source: { rule: { select: [], dropLines: [], masks: [] } }, notes: expect.arrayContaining([matching(note)]) },
    ]);
  });

  it.each([
    ['[]', { watch: 'auto', links: 'all' }, [/content area/, /compared markup/]],
    ['[html2text]', { watch: 'auto', links: 'documents' }, [/content area/]],
    ['[{css: ul}]', { links: 'all', minLength: 1 }, [/compared markup/]],
    ['[{xpath: //a/@href}]', { links: 'documents' }, []],
    ['[{css: ul}, {html2text: lynx}, sha1sum]', { watch: 'auto', links: 'all' }, []],
    ['[sha256sum]', { watch: 'bytes' }, []],
    ['[ocr, strip, sort]', { watch: 'bytes' }, [/byte for byte/]],
    ['[pdf2text, {keep_lines_containing: "9.90"}, {grep: net}]', { keepLines: ['9\\.90'] }, [/narrows/]],
  ])('keep the meaning of %s, or say what differs', async (filter, rule, notes) => {
    const { entries } = await read(`url: https://a.example\nfilter: ${filter}`);
    expect(entries).toMatchObject([{ source: { rule }, notes: notes.map(matching) }]);
  });

  it('are not held up by an address that can never be watched, but by one that is mistyped', async () => {
    const urls = [
      'http://a.example:80/a',
      'file:///etc/motd',
      'http://ann:secret@a.example',
      'http://localhost:81',
      'terms',
    ];
    const file = await read(urls.map((url) => `url: ${url}`).join('\n---\n'));
    expect(file).toMatchObject({
      entries: [{ source: { url: 'https://a.example/a' }, notes: expect.arrayContaining([matching(/became https/)]) }],
      notes: [/job 2.*https/, /job 3(?!.*secret).*credentials/, /job 4.*port/, /interval/].map(matching),
      problems: [{ where: 'job 5' }],
    });
  });

  it.each([
    ['a forgotten ---', 'url: https://a.example\nname: A\nurl: https://b.example', /line 3: the key “url” is repeated/],
    ['broken YAML', 'url: https://a.example\nname: "A', /not valid YAML at line 2/],
    [
      'aliases that multiply',
      `url: &k0 [a]\n${[...'123456789'].map((n) => `k${n}: &k${n} [${`*k${+n - 1},`.repeat(9)}]`).join('\n')}`,
      /expand too far/,
    ],
    ['deep nesting', `url: ${'[a,'.repeat(100_000)}`, /100 levels/],
    ['endless entries', `url: [${'a,'.repeat(300_000)}]`, /300,000 keys/],
    ['broken JSON', '{\n"url": "https://a.example",\n}', /not valid JSON at line 3/],
    ['JSON of something else', '{"name": "a package"}', /no entry has a url/],
  ])('are refused for %s', (_, file, message) => expectRefusal(file, message));
});

describe('a changedetection.io backup', () => {
  const TAG = '00000000-0000-4000-8000-000000000001';
  const tag = { title: 'Partners', ignore_text: ['/\\d+ views/'], notification_urls: ['mailto://made-up-secret'] };
  const untouched = {
    method: 'GET',
    save_button: true,
    headers: {},
    last_checked: 1,
    filter_text_added: true,
    time_schedule_limit: { enabled: false },
    fetch_backend: 'system',
  };
  const watches = {
    a: {
      ...untouched,
      url: 'https://a.example/terms',
      title: null,
      page_title: 'Terms',
      include_filters: ['main', '.notes', '//h1'],
      subtractive_selectors: ['xpath1://aside'],
      ignore_text: [' Today (live) '],
      time_between_check: { weeks: null, days: 1, hours: 12 },
      time_between_check_use_default: false,
    },
    b: {
      ...untouched,
      url: 'https://b.example/api',
      tags: [TAG],
      paused: true,
      include_filters: ['json:$.price'],
      time_between_check: { minutes: 10 },
      time_between_check_use_default: true,
      headers: { cookie: 'made-up-secret' },
      trigger_text: ['Sale'],
      fetch_backend: 'html_webdriver',
      browser_steps: [
        { operation: 'Goto site' },
        { operation: 'Enter text in field', selector: '#password', optional_value: 'made-up-secret' },
        { operation: 'Click element', selector: '.more' },
        { operation: 'Choose one' },
      ],
      webdriver_js_execute_code: 'login("made-up-secret")',
    },
    c: { url: 'source:https://c.example', tag: 'old, style', css_filter: 'head', minutes_between_check: 1 },
    d: { url: 'https://d.example/{% now %}' },
  };
  const application = { api_access_token: 'made-up-secret', global_ignore_text: ['Advert'] };
  const requests = { time_between_check: { hours: 6 } };
  const older = { watching: watches, settings: { requests, application: { ...application, tags: { [TAG]: tag } } } };
  const layouts = {
    'before 0.53': { 'url-watches.json': older, 'secret.txt': 'made-up-secret' },
    'from 0.53, in a folder': {
      'data/changedetection.json': { settings: { requests, application } },
      'data/url-watches.json': { watching: { z: { url: 'https://stale.example' } } },
      [`data/${TAG}/tag.json`]: tag,
      ...Object.fromEntries(Object.entries(watches).map(([id, watch]) => [`data/${id}/watch.json`, watch])),
    },
  };

  it.each(Object.entries(layouts))('is read %s', async (_, files) => {
    const file = await read(await zipOf(files));
    expect(file.entries).toMatchObject([
      {
        source: {
          name: 'Terms',
          every: '36h',
          rule: { select: ['main, .notes', 'xpath://h1'], remove: ['xpath://aside'], minLength: 1 },
        },
        notes: [],
      },
      {
        source: {
          every: '6h',
          paused: true,
          tags: ['Partners'],
          rule: { watch: 'json', select: ['$.price'], render: true },
        },
        notes: expect.arrayContaining(
          [
            /steps “Enter text in field”, “Click element”\. /,
            /script in “webdriver_js/,
            /headers/,
            /trigger_text/,
            /notification_urls” of the tag/,
          ].map(matching),
        ),
      },
      {
        source: {
          url: 'https://c.example/',
          tags: ['old', 'style'],
          every: '5m',
          rule: { watch: 'markup', select: ['head'] },
        },
      },
    ]);
    expect([file.problems, file.notes[0]]).toEqual([[], matching(/^Left out: watch 4, “https:..d.example.*template/)]);
    expect(JSON.stringify(file)).not.toContain('made-up-secret');
    expect(await withoutNoise(['TODAY (LIVE): 3', 'an advert', 'Today live'], file.entries[0].source.rule)).toEqual([
      'Today live',
    ]);
  });

  it('may be its JSON file alone', async () => {
    expect(await read(JSON.stringify(older))).toEqual(await read(await zipOf(layouts['before 0.53'])));
  });

  it('names a damaged watch, and reads the others', async () => {
    const { entries, problems } = await read(await zipOf({ 'a/watch.json': watches.a, 'b/watch.json': '{"url": ' }));
    expect([entries.length, problems]).toEqual([1, [{ where: '“b/watch.json”', message: matching(/JSON/) }]]);
  });
});

describe('Open Terms Archive declarations', () => {
  const declaration = fixture('declaration.json');

  it('give a source for each page', async () => {
    expect((await read(declaration)).entries).toMatchObject([
      {
        source: {
          id: 'acme-terms-of-service',
          partner: 'Acme',
          rule: { select: ['main, .footnotes'], remove: ['.advert'] },
        },
        notes: [/range to remove/, /removeTracking/, /removeQueryParams/].map(matching),
      },
      {
        source: { name: 'Acme Privacy Policy, part 1', rule: { select: ['article'], render: true } },
        notes: [matching(/combined/)],
      },
      // Its h1 alone would miss every change in the range.
      {
        source: { url: 'https://www.acme.example/cookies', rule: { select: [] } },
        notes: expect.arrayContaining([matching(/whole content/)]),
      },
      { source: { rule: { watch: 'pdf', select: [] } } },
    ]);
  });

  it.each([
    ['a[href="#top"', 'a[href="#top"]'],
    ['p:not([title="a](', 'p:not([title="a]("])'],
    ['.a\\[b', '.a\\[b'],
  ])('keep the selector %s, closed as CSS closes it', async (remove, closed) => {
    const terms = { Terms: { fetch: 'https://a.example', select: 'main', remove } };
    expect((await read(JSON.stringify({ name: 'A', terms }))).entries).toMatchObject([
      { source: { rule: { remove: [closed] } }, notes: [] },
    ]);
  });

  it('come in a zip of a whole collection', async () => {
    const zip = await zipOf({
      'main/package.json': { name: 'collection' },
      'main/declarations/Acme.json': declaration,
      'main/declarations/Acme.history.json': { 'Terms of Service': [] },
      'main/declarations/Acme.filters.js': 'throw new Error()',
      'main/declarations/Bolt.json': { name: 'Bolt', documents: { Imprint: { fetch: 'https://bolt.example' } } },
      '__MACOSX/main/declarations/._Acme.json': '\0',
    });
    expect(await sourcesOf(zip)).toMatchObject([...(await sourcesOf(declaration)), { id: 'bolt-imprint' }]);
  });
});
