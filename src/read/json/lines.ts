import { normaliseLine } from '../text/normalise.js';
import { CannotRead } from '../unreadable.js';
import type { JsonNode } from './parse.js';
import { scalarText } from './select.js';

/** Each line repeats its path, so a text can be far longer than its JSON. */
const MAX_JSON_TEXT_LENGTH = 50_000_000;

const NAMING_KEYS = ['name', 'title', 'sku', 'slug', 'code', 'key', 'id'];
const PLAIN_KEY = /^[\p{L}_@][\p{L}\p{N}_:-]*$/u;
const PLAIN_NAME = /^[\p{L}\p{N}][\p{L}\p{N} ._+&/-]{0,59}$/u;

export interface LineOptions {
  selected: Set<JsonNode>;
  removed: Set<JsonNode>;
  /** Given if lists are to be sorted: what counts of a member's lines. */
  sortBy?: (lines: string[]) => string[];
}

/**
 * One line for each value, with its path and with keys sorted: `plans[Pro].price: 9.90`. A member of a list goes by
 * its name rather than its index, so that a line says what it is about and a new member changes no other line.
 */
export function jsonLines(roots: JsonNode[], { selected, removed, sortBy }: LineOptions): string[] {
  let length = 0;
  const line = (path: string, value: string): string => {
    length += path.length + value.length;
    if (length > MAX_JSON_TEXT_LENGTH) {
      const limit = MAX_JSON_TEXT_LENGTH.toLocaleString('en');
      throw new CannotRead('too_complex', `The JSON gives more than ${limit} characters of text. Select a part of it.`);
    }
    return normaliseLine(`${path || '$'}: ${value}`);
  };
  const childrenOf = (node: JsonNode): [string | number, JsonNode][] =>
    [...(node.children ?? [])].filter(([, child]) => !removed.has(child));

  const nameOf = (node: JsonNode): string =>
    NAMING_KEYS.flatMap((key) => node.children?.get(key) ?? [])
      .filter((child) => !removed.has(child))
      .map(scalarText)
      .find((name) => PLAIN_NAME.test(name)) ?? '';

  const inOrder = <Member extends { lines: string[] }>(members: Member[]): Member[] =>
    sortBy
      ? members
          .map((member) => ({ member, key: sortBy(member.lines).join('\n') }))
          .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
          .map(({ member }) => member)
      : members;

  const listLines = (list: JsonNode[], path: string, isWatched: boolean): string[] => {
    const members = list.map((node) => {
      const isShown = (isWatched || selected.has(node)) && childrenOf(node).length > 0;
      const name = isShown ? nameOf(node) : '';
      return { isShown, name, lines: linesOf(node, `${path}[${name}]`, isWatched) };
    });
    // Where no new name tells that the next member begins, a line of its own does.
    return inOrder(members).flatMap(({ isShown, name, lines }, at, all) =>
      isShown && (name === '' || name === all[at - 1]?.name) ? [line(`${path}[${name}]`, ''), ...lines] : lines,
    );
  };

  const linesOf = (node: JsonNode, path: string, isInside: boolean): string[] => {
    const isWatched = isInside || selected.has(node);
    const children = childrenOf(node);
    const isList = Array.isArray(node.value);
    if (children.length === 0) {
      const empty = isList ? '[]' : '{}';
      return isWatched ? [line(path, node.children ? empty : (node.spelling ?? JSON.stringify(node.value)))] : [];
    }
    if (isList)
      return listLines(
        children.map(([, child]) => child),
        path,
        isWatched,
      );
    return children
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([key, child]) => {
        const step = PLAIN_KEY.test(String(key)) ? key : JSON.stringify(key);
        return linesOf(child, `${path}${path && '.'}${step}`, isWatched);
      });
  };
  const blocks = roots.filter((root) => !removed.has(root)).map((root) => ({ lines: linesOf(root, '', false) }));
  return inOrder(blocks).flatMap(({ lines }) => lines);
}
