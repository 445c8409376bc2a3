import { z } from 'zod';
import { validate } from '../../core/validate.js';
import { quote } from '../address.js';
import { isMapping, isSet, listOf, type Mapping } from '../shapes.js';
import type { Found } from '../types.js';
import { translateEach, Translation } from './translation.js';

const named = z.union([z.string(), z.looseObject({})]);
const pageSchema = z.looseObject({
  fetch: z.string('is missing, or not an address'),
  select: listOf(named),
  remove: listOf(named),
  filter: listOf(named),
});

export interface Declaration {
  name: string;
  terms: Mapping;
}

interface Page {
  where: string;
  service: string;
  title: string;
  entry: unknown;
  combined: boolean;
}

export function declarationIn(document: unknown): Declaration | null {
  if (!isMapping(document)) return null;
  const terms = document.terms ?? document.documents;
  return isMapping(terms) ? { name: typeof document.name === 'string' ? document.name : '', terms } : null;
}

export async function readDeclarations(declarations: Declaration[]): Promise<Found> {
  const found = await translateEach(declarations.flatMap(pagesOf), translatePage);
  return { format: 'Open Terms Archive declarations', ...found };
}

function pagesOf({ name: service, terms }: Declaration): Page[] {
  return Object.entries(terms).flatMap(([type, entry]): Page[] => {
    const page = {
      where: `${quote(type)} of ${quote(service)}`,
      service,
      title: `${service} ${type}`,
      entry,
      combined: false,
    };
    if (!isMapping(entry) || !Array.isArray(entry.combine) || entry.combine.length === 0) return [page];
    const { combine, ...inherited } = entry;
    return combine.map((part: unknown, index) => ({
      service,
      where: `${page.where}, part ${index + 1}`,
      title: `${page.title}, part ${index + 1}`,
      entry: isMapping(part) ? { ...inherited, ...part } : part,
      combined: true,
    }));
  });
}

function translatePage({ service, title, entry, combined }: Page): Translation {
  const { fetch, select, remove, filter, executeClientScripts, ...others } = validate(pageSchema, entry);
  const source = new Translation(fetch);
  source.name(title);
  if (service.trim() !== '') source.settings.partner = service;
  if (combined) source.note('Each page of a combined document is a source of its own.');
  source.render = executeClientScripts === true;

  source.select = select.filter((one) => typeof one === 'string');
  source.remove = remove.filter((one) => typeof one === 'string');
  for (const range of select.filter(isMapping)) source.leaveSelection(`the range to select, ${describeRange(range)}`);
  for (const range of remove.filter(isMapping)) source.leave(`the range to remove, ${describeRange(range)}`);
  for (const name of filter.flatMap((one) => (typeof one === 'string' ? one : Object.keys(one)))) {
    source.leave(`the filter ${quote(name)}`);
  }
  for (const [key, value] of Object.entries(others)) if (isSet(value)) source.leave(`the setting ${quote(key)}`);
  return source;
}

function describeRange({ startBefore, startAfter, endBefore, endAfter }: Mapping): string {
  const edge = (selector: unknown): string => quote(typeof selector === 'string' ? selector : '?');
  return `from ${edge(startBefore ?? startAfter)} to ${edge(endBefore ?? endAfter)}`;
}
