import { rejectedFile } from '../../read/files/rejected.js';
import { quote } from '../address.js';
import { isMapping, type Mapping } from '../shapes.js';
import type { Found } from '../types.js';
import { settingsSchema, translateWatch } from './changedetection-watch.js';
import { CONTENT_AREA, translateEach } from './translation.js';

export interface Datastore {
  watches: unknown[];
  settings?: unknown;
  /** Those that have files of their own, by id. */
  tags?: [string, unknown][];
}

/** `url-watches.json`, one `watch.json`, or the API's list of watches. */
export function datastoreIn(document: Mapping): Datastore | null {
  if (isMapping(document.watching)) return { watches: Object.values(document.watching), settings: document.settings };
  if ('url' in document) return 'uuid' in document || 'include_filters' in document ? { watches: [document] } : null;
  const values = Object.values(document);
  return values.length > 0 && values.every((value) => isMapping(value) && 'url' in value) ? { watches: values } : null;
}

export async function readDatastore({ watches, settings: written, tags = [] }: Datastore): Promise<Found> {
  const { data: settings, error } = settingsSchema.safeParse(written ?? {});
  if (!settings)
    throw rejectedFile(`The backup's setting ${quote(error.issues[0]?.path.join('.') ?? '')} cannot be read.`);
  const allTags = new Map([...Object.entries(settings.application.tags ?? {}), ...tags]);
  const { drafts, notes } = await translateEach(
    watches.map((watch, index) => ({ where: placeOf(watch, index), watch })),
    ({ watch }) => translateWatch(watch, settings, allTags),
  );
  return {
    format: 'changedetection.io watches',
    drafts,
    notes: [
      ...notes,
      `Of a page without a filter, ${CONTENT_AREA}.`,
      written === undefined
        ? 'This is not a whole backup, so it may lack filters, tags and intervals. Import the backup zip to get them.'
        : 'Of the general settings, the interval, ignored text and removed elements are carried over. Notifications, headers, proxies, keys and past snapshots are not.',
    ],
  };
}

/** Watches have no order that their owner knows, so the title or address must tell which is meant. */
function placeOf(watch: unknown, index: number): string {
  const label = isMapping(watch)
    ? [watch.title, watch.url].find((text) => typeof text === 'string' && text !== '')
    : null;
  return typeof label === 'string' ? `watch ${index + 1}, ${quote(label.replace(/\?.*/s, ''))}` : `watch ${index + 1}`;
}
