import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';
import { declareCommands } from '../src/cli/declare.js';
import { errorReasons, unreadableReasons } from '../src/core/outcome.js';
import { ruleSchema } from '../src/core/rule.js';
import { settingsSchema } from '../src/settings.js';

const read = (path: string) => readFileSync(path, 'utf8');
const pages = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const matches = (text: string, pattern: RegExp) =>
  [...new Set([...text.matchAll(pattern)].map((match) => match[1]))].sort();

test('the reference has every command with exactly its flags', () => {
  const program = new Command();
  declareCommands(program, () => async () => {});
  const leaves = (command: Command, path: string[]) =>
    command.commands.length > 0
      ? command.commands.flatMap((child) => leaves(child, [...path, child.name()]))
      : [[path.join(' '), command.options.map(({ long }) => long).sort()]];

  const reference = read('docs/commands.md');
  const [rule, source] = [/RULE is any of([^]*?)\n\n/, /\| SOURCE flag([^]*?)\n\n/].map(
    (part) => part.exec(reference)![1],
  );
  const rows = reference
    .split('\n')
    .filter((line) => /^\| `[a-z]/.test(line))
    .map((line) => line.split(/(?<!\\)\|/));
  const documented = rows.flatMap(([, usage, flags]) =>
    matches(usage, /`([a-z-]+(?: [a-z]+)?)/g).map((name) => [
      name,
      matches(flags.replace('RULE', rule).replace('SOURCE', source), /`(--[a-z-]+)`/g),
    ]),
  );
  expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(leaves(program, [])));
});

test('the operator’s page has every setting, and the manual names none that does not exist', () => {
  const settings = Object.keys(settingsSchema.shape);
  expect(settings.filter((name) => !read('docs/operation.md').includes(`\`${name}\``))).toEqual([]);
  const named = matches(
    ['README.md', ...pages]
      .map(read)
      .join()
      .replace(/```js[^]*?```/g, ''),
    /\b((?:SMALLPRINT|SLACK)_[A-Z_]+[A-Z])\b/g,
  );
  expect(named.filter((name) => !settings.includes(name))).toEqual([]);
});

test('the manual explains every rule key and every reason of a failure', () => {
  const manual = pages.map(read).join();
  expect(
    [...Object.keys(ruleSchema.shape), ...errorReasons, ...unreadableReasons].filter(
      (word) => !manual.includes(`\`${word}\``),
    ),
  ).toEqual([]);
});

test.each(['README.md', ...pages])('the links, pictures and source files that %s names exist', (page) => {
  const text = read(page);
  const linked = matches(text, /(?:\]\(|src=")(?!https?:|#)([^)"#]+)/g).map((target) => join(dirname(page), target));
  const sources = matches(text, /`((?:[\w-]+\/)+[\w.-]+\.ts)`/g).filter((path) => !existsSync(`src/${path}`));
  expect([...linked, ...sources].filter((path) => !existsSync(path))).toEqual([]);
});

test.each(['README.md', ...pages])('the headings that %s links to exist', (page) => {
  const anchorsOf = (path: string) =>
    matches(read(path), /^#+ (.*)/gm).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const dead = matches(read(page), /\]\(((?!https?:)[^)]*#[^)]+)\)/g).filter((link) => {
    const [file, anchor] = link.split('#');
    return !anchorsOf(file ? join(dirname(page), file) : page).includes(anchor);
  });
  expect(dead).toEqual([]);
});

test('every command line of the manual is one that the program takes', async () => {
  const text = ['README.md', ...pages].map(read).join('\n').replaceAll('\\\n', '');
  const examples = matches(text, /^smallprint (.*?)(?: +[#>|].*)?$/gm);
  expect(examples.length).toBeGreaterThan(30);
  for (const example of examples) {
    const program = new Command().exitOverride().option('--json');
    declareCommands(program, () => async () => {});
    const argv = example.match(/(?:'[^']*'|"[^"]*"|\S)+/g)!.map((word) => word.replace(/['"]/g, ''));
    await expect(program.parseAsync(argv, { from: 'user' }), example).resolves.toBe(program);
  }
});

test('the README lists every page', () => {
  expect(pages.filter((page) => !read('README.md').includes(`](${page})`))).toEqual([]);
});

test.each([
  ['src/core/x.ts', "import '../store/store.js';", 1],
  ['src/read/x.ts', "await import('../fetch/fetcher.js');", 1],
  ['src/flows/x.ts', "import 'drizzle-orm';", 1],
  ['src/slack/x.ts', "export * from '../sandbox/clock.js';", 1],
  ['src/slack/x.ts', 'export const all = ({ store }: { store: 1 }): 1 => store;', 1],
  ['src/flows/x.ts', "import '../store/store.js';", 0],
])('the direction of imports is enforced: %s with %s', async (filePath, code, faults) => {
  const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.filter(({ ruleId }) => ruleId === 'no-restricted-syntax')).toHaveLength(faults);
});

test.each([
  ['src/core/time.ts', "import './standing.js';", 'core/time.ts → core/standing.ts → core/time.ts'],
  ['src/slack/blocks/x.ts', "import '../messages/card.js';", 'slack/blocks → slack/messages → slack/blocks'],
])('a circle of imports is refused: %s with %s', async (filePath, code, circle) => {
  const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.map(({ message }) => message)).toEqual([`These import each other: ${circle}.`]);
});
