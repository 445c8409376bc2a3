import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import noImportCircles from './scripts/lint/no-import-circles.js';

const edges = ['slack', 'cli', 'http', 'mail'];
const reading = ['import', 'diff', 'read', 'values', 'core'];
const inner = ['flows', 'store', 'retrieve', 'browser', 'fetch', ...reading];
const parts = [...edges, 'present', 'runtime', ...inner, 'assert', 'sandbox', 'app.js', 'config.js', 'settings.js'];
const forEdges = ['present', 'flows', ...reading];
const except = (...left) => parts.filter((part) => !left.includes(part));

/** What each part may import besides itself. docs/architecture.md draws the same arrows. */
const mayImport = {
  'core/**': [],
  'values/**': ['core'],
  'read/**': ['values', 'core'],
  'diff/**': ['read', 'values', 'core'],
  'import/**': ['read', 'values', 'core'],
  'fetch/**': ['core'],
  'browser/**': ['fetch', 'core'],
  'retrieve/**': ['browser', 'fetch', ...reading],
  'store/**': ['core'],
  'flows/**': inner,
  'runtime/**': inner,
  'present/**': forEdges,
  'slack/**': forEdges,
  'http/**': forEdges,
  'mail/**': forEdges,
  'assert/**': ['retrieve', 'browser', 'fetch', ...reading],
  'sandbox/**': ['fetch', 'core'],
  // Its `../slack` is the stand-in.
  'sandbox/page/**': ['fetch', 'core', 'slack'],
  // The command line is the program's entry, so it may also start the app.
  'cli/**': [...forEdges, 'fetch', 'runtime', 'assert', 'app.js', 'config.js'],
  'cli/demo/**': except('store'),
  // It tries each part on its own.
  'cli/doctor/**': except('store', 'sandbox'),
  '*': except('sandbox'),
};

const IMPORT = ':matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)';
const STORE_IN_CONTEXT = {
  selector: ':matches(MemberExpression > .property, ObjectPattern > Property > .key)[name="store"]',
  message: 'An edge calls a flow or a view, never the store.',
};

const direction = Object.entries(mayImport).map(([files, allowed]) => {
  const own = files.split('/')[0];
  const forbidden = except(own, ...allowed);
  const sql = own === 'store' ? [] : ['^(drizzle-orm|postgres$|@electric-sql)'];
  const paths = forbidden.length > 0 ? [`^(\\.\\.?\\x2f)+(${forbidden.join('|')})(\\x2f|$)`] : [];
  const restrictions = [...paths, ...sql].map((pattern) => ({
    selector: `${IMPORT}[source.value=/${pattern}/]`,
    message: `src/${files} may not import this: imports point one way, and only store/ speaks SQL.`,
  }));
  if ([...edges, 'present'].includes(own)) restrictions.push(STORE_IN_CONTEXT);
  return { files: [`src/${files}`], rules: { 'no-restricted-syntax': ['error', ...restrictions] } };
});

export default defineConfig(
  { ignores: ['dist', '.*/', 'test/fixtures'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['src/**/*.js'], languageOptions: { globals: globals.browser } },
  {
    files: ['test/**/*.ts', 'bench/**/*.ts'],
    extends: [ts.configs.recommended],
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  {
    files: ['src/**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    plugins: { local: { rules: { 'no-import-circles': noImportCircles } } },
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      'local/no-import-circles': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  direction,
);
