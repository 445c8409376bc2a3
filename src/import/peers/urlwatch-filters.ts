import { Refusal } from '../../core/refusal.js';
import { XPATH_PREFIX } from '../../read/html/select.js';
import { quote } from '../address.js';
import { isMapping, isSet, type Mapping } from '../shapes.js';
import { phrasePattern, type Translation } from './translation.js';

interface Filter {
  name: string;
  /** What stood after the name: a mapping of options, or the value of the main one. */
  value: unknown;
}

/** What Smallprint does to every page anyway. */
const TIDYING = ['html2text', 'strip', 'striplines', 'beautify', 'pretty-xml', 'format-xml'];
const MAIN_OPTION = new Map(
  Object.entries({
    css: 'selector',
    xpath: 'path',
    'element-by-id': 'id',
    'element-by-class': 'class',
    'element-by-style': 'style',
    'element-by-tag': 'tag',
    jq: 'query',
    grepi: 're',
    delete_lines_containing: 'text',
    're.sub': 'pattern',
    pdf2text: 'password',
    pypdf: 'password',
    strip: 'chars',
  }),
);

export function translateFilters(source: Translation, written: unknown): void {
  const filters = filtersIn(written);
  const textFrom = filters.findIndex(({ name }) => name === 'html2text');
  let selected = false;

  for (const [place, { name, value }] of filters.entries()) {
    const mainKey = MAIN_OPTION.get(name) ?? 'method';
    const { [mainKey]: main, ...options } = isMapping(value) ? value : { [mainKey]: value };
    const argument = typeof main === 'string' || typeof main === 'number' ? String(main) : '';
    const leave = (why = ''): void => source.leave(`the filter ${quote(name)}${why}`);

    if (name === 'css' || name === 'xpath' || name === 'jq' || name.startsWith('element-by-')) {
      if (selected) leave(', which narrows an earlier selection');
      else translateSelection(source, name, argument, options);
      selected = true;
    } else if (name === 'pdf2text' || name === 'pypdf') {
      source.watch = 'pdf';
      if (argument !== '') source.leave('the password of the PDF');
    } else if (name === 'format-json') {
      source.watch = 'json';
    } else if (['grepi', 'delete_lines_containing', 're.sub'].includes(name)) {
      if (place < textFrom) leave(', which works on the HTML rather than the text');
      else if (!translateNoise(source, name, argument, options)) leave();
    } else if (!TIDYING.includes(name) || (name === 'strip' && argument !== '')) {
      leave();
    }
  }
}

function filtersIn(written: unknown): Filter[] {
  // The old form is one string, such as "css:main,html2text".
  const items: unknown[] = typeof written === 'string' ? written.split(',') : [written ?? []].flat();
  return items.flatMap((item) => {
    if (isMapping(item)) return Object.entries(item).map(([name, value]) => ({ name, value }));
    if (typeof item !== 'string') throw new Refusal('invalid', 'filter: must be a list of filters');
    const [name = '', ...rest] = item.split(':');
    return name.trim() === '' ? [] : [{ name: name.trim(), value: rest.join(':') }];
  });
}

function translateSelection(
  source: Translation,
  name: string,
  argument: string,
  { exclude, method, ...others }: Mapping,
): void {
  const prefix = name === 'xpath' ? XPATH_PREFIX : '';
  const attribute = name.replace('element-by-', '');
  if (name === 'jq') source.jq(argument);
  else if (attribute === name || attribute === 'tag') source.select.push(prefix + argument);
  // The whole attribute must be equal, which `.class` would not ask.
  else source.select.push(`[${attribute}="${argument.replace(/["\\]/g, '\\$&')}"]`);

  if (typeof exclude === 'string') source.remove.push(prefix + exclude);
  for (const [option, value] of Object.entries(others)) {
    if (isSet(value)) source.leave(`the option ${quote(option)} of the filter ${quote(name)}`);
  }
}

function translateNoise(source: Translation, name: string, argument: string, { re, repl }: Mapping): boolean {
  const pattern = typeof re === 'string' ? re : name === 'delete_lines_containing' ? phrasePattern(argument) : argument;
  if (pattern === '') return false;
  if (name !== 're.sub') {
    source.dropLines.push(pattern);
    return true;
  }
  // A mask sees one line at a time, so a pattern that is tied to the ends of the whole text would hide more.
  const onWholeText =
    /\(\?[a-z]*s|\\[AZ]/.test(pattern) || (!pattern.startsWith('(?m)') && /(?<![\\[])[$^]/.test(pattern));
  if (isSet(repl) || onWholeText) return false;
  source.masks.push(pattern);
  return true;
}
