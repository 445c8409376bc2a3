import { z } from 'zod';
import { DAY, HOUR, MINUTE, SECOND } from '../../core/time.js';
import { validate } from '../../core/validate.js';
import { XPATH_PREFIX } from '../../read/html/select.js';
import { quote } from '../address.js';
import { listOf, looseText, type Mapping } from '../shapes.js';
import { browserSteps, leftBehind } from './changedetection-keys.js';
import { phrasePattern, Translation } from './translation.js';

const SHIPPED_INTERVAL = 3 * HOUR;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

const entries = listOf(z.string()).transform((list) =>
  list.map((entry) => entry.trim()).filter((entry) => entry !== ''),
);
const count = z.coerce.number().nonnegative().default(0);
const interval = z
  .object({ weeks: count, days: count, hours: count, minutes: count, seconds: count })
  .nullish()
  .transform((time) =>
    time ? (time.weeks * 7 + time.days) * DAY + time.hours * HOUR + time.minutes * MINUTE + time.seconds * SECOND : 0,
  );

const filters = { include_filters: entries, subtractive_selectors: entries, ignore_text: entries };
const tagSchema = z.looseObject({ title: looseText.nullish(), ...filters });
const watchSchema = z.looseObject({
  ...filters,
  url: z.string('is missing'),
  title: looseText.nullish(),
  page_title: looseText.nullish(),
  tags: entries,
  tag: z.string().nullish(),
  css_filter: entries,
  paused: z.boolean().nullish(),
  sort_text_alphabetically: z.boolean().nullish(),
  fetch_backend: z.string().nullish(),
  browser_steps: z.unknown().optional(),
  webdriver_js_execute_code: z.string().nullish(),
  time_between_check: interval,
  minutes_between_check: count,
  time_between_check_use_default: z.boolean().nullish(),
});

/** The few settings that bear on a watch. The rest, secrets among them, are dropped here. */
export const settingsSchema = z.object({
  application: z
    .object({
      tags: z.record(z.string(), z.unknown()).nullish(),
      fetch_backend: z.string().nullish(),
      global_ignore_text: entries,
      global_subtractive_selectors: entries,
    })
    .prefault({}),
  requests: z.object({ time_between_check: interval, minutes_between_check: count }).prefault({}),
});

type Settings = z.output<typeof settingsSchema>;

export function translateWatch(
  written: unknown,
  { application, requests }: Settings,
  allTags: Map<string, unknown>,
): Translation | { leftOut: string } {
  const watch = validate(watchSchema, written);
  if (/\{[{%]/.test(watch.url)) return { leftOut: 'Its address is a template, which Smallprint does not fill in.' };
  const source = new Translation(watch.url.replace(/^source:/, ''));
  if (watch.url.startsWith('source:')) source.watch = 'markup';

  const tags = watch.tags.flatMap((id) => {
    if (allTags.has(id)) return [validate(tagSchema, allTags.get(id))];
    if (!UUID.test(id)) return [validate(tagSchema, { title: id })];
    source.leave('a tag whose name is not in the file');
    return [];
  });
  source.name(watch.title || watch.page_title);
  source.tags([...tags.map(({ title }) => title ?? ''), ...(watch.tag?.split(',') ?? [])]);
  source.settings.paused = watch.paused ?? false;

  if ([watch, ...tags].some((holder) => holder.sort_text_alphabetically)) source.order = 'ignore';

  const own = watch.time_between_check_use_default
    ? 0
    : watch.time_between_check || watch.minutes_between_check * MINUTE;
  source.every(own || requests.time_between_check || requests.minutes_between_check * MINUTE || SHIPPED_INTERVAL);

  const backend =
    watch.fetch_backend && watch.fetch_backend !== 'system' ? watch.fetch_backend : application.fetch_backend;
  const steps = browserSteps(watch.browser_steps);
  source.render = Boolean(backend) && backend !== 'html_requests';
  if (steps.length > 0) source.leaveBrowserAction(`the browser steps ${steps.map(quote).join(', ')}`);
  if (watch.webdriver_js_execute_code?.trim()) source.leaveBrowserAction('the script in “webdriver_js_execute_code”');

  const gathered = (key: keyof typeof filters): string[] => [watch, ...tags].flatMap((holder) => holder[key]);
  for (const filter of [...gathered('include_filters'), ...watch.css_filter]) include(source, filter);
  source.remove = [...gathered('subtractive_selectors'), ...application.global_subtractive_selectors].map(selectorOf);
  for (const phrase of [...gathered('ignore_text'), ...application.global_ignore_text]) ignore(source, phrase);

  for (const key of leftBehind(without(watch, watchSchema.shape))) source.leave(`the setting ${quote(key)}`);
  for (const tag of tags) {
    for (const key of leftBehind(without(tag, watchSchema.shape)))
      source.leave(`the setting ${quote(key)} of the tag ${quote(tag.title ?? '')}`);
  }
  return source;
}

function without(fields: Mapping, handled: object): Mapping {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !Object.hasOwn(handled, key)));
}

function selectorOf(filter: string): string {
  return filter.replace(/^(xpath1?:|(?=\/))/, XPATH_PREFIX);
}

function include(source: Translation, filter: string): void {
  const [, language, program = ''] = /^(json|jq|jqraw):(.*)/s.exec(filter) ?? [];
  if (language === undefined) {
    source.select.push(selectorOf(filter));
  } else if (language === 'json') {
    source.watch = 'json';
    source.select.push(program.trim().replace(/^(?=\w)/, '$$.'));
  } else {
    source.jq(program);
  }
}

function ignore(source: Translation, phrase: string): void {
  const [, pattern, flags = ''] = /^\/(.+)\/([a-z]*)$/.exec(phrase) ?? [];
  if (pattern === undefined) source.dropLines.push(`(?i)${phrasePattern(phrase)}`);
  else if (flags === '' || flags === 'i') source.dropLines.push(`(?i)${pattern}`);
  else source.leave(`the ignored pattern ${quote(phrase)}, because of its flags`);
}
