import type { PlainTextOption } from '@slack/types';
import type { Facet } from '../../flows/views/queue.js';
import { option } from '../blocks/layout.js';

export const EVERYTHING = option('All partners and tags', 'all');

export function facetOption({ kind, name }: Facet): PlainTextOption {
  return option(kind === 'tag' ? `Tag: ${name}` : name, `${kind}:${name}`);
}

export function facetFrom(value: string | undefined): Facet | null {
  const [, kind, name] = /^(partner|tag):(.+)$/s.exec(value ?? '') ?? [];
  return (kind === 'partner' || kind === 'tag') && name !== undefined ? { kind, name } : null;
}
