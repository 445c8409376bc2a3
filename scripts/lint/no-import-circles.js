// An ESLint rule: no file may lead back to itself through imports, and no folder through the folders beside it.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ts from 'typescript';

const importsOf = (file, text) =>
  ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName, pos }) => ({ target: resolve(dirname(file), fileName.replace(/\.js$/, '.ts')), pos }));

/** The two folders, side by side, between which an import runs. Null if either file is in the folder that they share. */
function siblingFolders(from, to) {
  const [a, b] = [from, to].map((file) => dirname(file).split(sep));
  const depth = a.findIndex((name, index) => name !== b[index]);
  return depth === -1 || depth >= b.length ? null : [a, b].map((path) => path.slice(0, depth + 1).join(sep));
}

const linksOf = (from, to) => [[from, to], siblingFolders(from, to)].filter(Boolean);

/** Files and folders, each with those that it imports. */
function graphOf(root) {
  const graph = new Map();
  const files = readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.ts'));
  for (const file of files.map((name) => join(root, name))) {
    for (const { target } of importsOf(file, readFileSync(file, 'utf8'))) {
      for (const [from, to] of linksOf(file, target)) graph.set(from, (graph.get(from) ?? new Set()).add(to));
    }
  }
  return graph;
}

function shortestPath(graph, from, to) {
  const paths = new Map([[from, [from]]]);
  for (const [node, path] of paths) {
    if (node === to) return path;
    for (const next of graph.get(node) ?? []) if (!paths.has(next)) paths.set(next, [...path, next]);
  }
  return null;
}

let graph;

export default {
  meta: { type: 'problem', schema: [], messages: { circle: 'These import each other: {{circle}}.' } },
  create({ cwd, filename, sourceCode, report }) {
    const root = join(cwd, 'src');
    graph ??= graphOf(root);
    return {
      Program() {
        for (const { target, pos } of importsOf(filename, sourceCode.text)) {
          for (const [from, to] of linksOf(filename, target)) {
            const back = shortestPath(graph, to, from);
            const circle = back && [from, ...back].map((path) => relative(root, path)).join(' → ');
            if (circle) report({ loc: sourceCode.getLocFromIndex(pos), messageId: 'circle', data: { circle } });
          }
        }
      },
    };
  },
};
