import { Refusal } from '../../core/refusal.js';
import { XPATH_PREFIX } from '../../read/html/select.js';
import { defaultKind, quote } from '../address.js';
import { isMapping, isSet, type Mapping } from '../shapes.js';
import { CONTENT_AREA, phrasePattern, type Translation } from './translation.js';

interface Filter {
  name: string;
  /** What stood after the name: a mapping of options, or the value of the main one. */
  value: unknown;
}

/** What Smallprint does to every page anyway. */
const TIDYING = ['strip', 'striplines', 'beautify', 'pretty-xml', 'format-xml'];
const TO_TEXT = ['html2text', 'pdf2text', 'pypdf'];
const DIGESTS = ['sha1sum', 'sha256sum', 'hexdump'];
/** The methods of `html2text` that keep the targets of links. */
const WITH_LINKS = ['html2text', 'pyhtml2text', 'lynx'];
const MAIN_OPTION = new Map(
  Object.entries({
    css: 'selector',
    xpath: 'path',
    'element-by-id': 'id',
    'element-by-class': 'class',
    'element-by-style': 'style',
    'element-by-tag': 'tag',
    jq: 'query',
    grep: 're',
    grepi: 're',
    keep_lines_containing: 'text',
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
  let isText = false;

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
    } else if (name === 'grep' || name === 'keep_lines_containing') {
      // Two in a row keep what matches both, and two of ours what matches either.
      if (!isText) leave(', which may work on the HTML rather than the text');
      else if (source.keepLines.length > 0) leave(', which narrows an earlier one');
      else source.keepLines.push(patternOf(name, argument, options));
    } else if (name === 'sort' && !isSet(options.separator)) {
      source.order = 'ignore';
    } else if (name === 'ocr') {
      source.watch = 'bytes';
      source.note('The file is watched byte for byte, since Smallprint reads no text from pictures.');
    } else if (DIGESTS.includes(name)) {
      // After other filters it only hides what changed, which we show.
      if (place === 0) source.watch = 'bytes';
    } else if (name === 'html2text') {
      if (WITH_LINKS.includes(argument)) source.links = 'all';
    } else if (!TIDYING.includes(name) || (name === 'strip' && argument !== '')) {
      leave();
    }
    isText ||= TO_TEXT.includes(name);
  }
  if (source.watch === undefined && defaultKind(source.url) === 'auto') noteDifferences(source, { selected, isText });
}

/** A job compares whatever its filters leave, which by default is the whole of the HTML. */
function noteDifferences(source: Translation, { selected, isText }: { selected: boolean; isText: boolean }): void {
  if (!selected) source.note(`Of a web page, ${CONTENT_AREA}.`);
  if (isText || source.select.some((selector) => /\/(text\(\)|@[\w:-]+)\s*$/.test(selector))) return;
  source.links = 'all';
  source.note(
    'Without html2text, the job compared markup. The text and the targets of all links are watched. For the rest, set watch to “markup”.',
  );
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

function patternOf(name: string, argument: string, { re }: Mapping): string {
  if (typeof re === 'string') return re;
  return name.endsWith('_lines_containing') ? phrasePattern(argument) : argument;
}

function translateNoise(source: Translation, name: string, argument: string, options: Mapping): boolean {
  const pattern = patternOf(name, argument, options);
  if (pattern === '') return false;
  if (name !== 're.sub') {
    source.dropLines.push(pattern);
    return true;
  }
  // A mask sees one line at a time, so a pattern that is tied to the ends of the whole text would hide more.
  const onWholeText =
    /\(\?[a-z]*s|\\[AZ]/.test(pattern) || (!pattern.startsWith('(?m)') && /(?<![\\[])[$^]/.test(pattern));
  if (isSet(options.repl) || onWholeText) return false;
  source.masks.push(pattern);
  return true;
}
