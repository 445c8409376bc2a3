import type { Claim } from '../../core/claim.js';
import { type Divergence, divergenceId } from '../../core/notices.js';
import type { FieldReading } from '../../core/reading.js';
import type { SourceSpec } from '../../core/source.js';
import type { Queries } from '../../store/store.js';
import { divergence } from '../../values/divergence.js';
import type { SourceState } from './source-state.js';

/** Where the page's values and those that our claims publish part ways. */
export function divergencesOf(spec: SourceSpec, readings: Record<string, FieldReading>, claims: Claim[]): Divergence[] {
  return Object.entries(spec.rule.fields).flatMap(([name, field]): Divergence[] => {
    const reading = Object.hasOwn(readings, name) ? readings[name] : undefined;
    if (!reading) return [];
    const publishing = claims.filter(({ values }) => Object.hasOwn(values, name));
    if (publishing.length === 0) {
      return reading.state === 'found'
        ? []
        : [{ field: name, kind: reading.state, reading, claim: null, published: null }];
    }
    return publishing.flatMap(({ id, values: { [name]: published = '' } }) => {
      const kind = divergence(field, reading, published, spec.language);
      return kind ? [{ field: name, kind, reading, claim: id, published }] : [];
    });
  });
}

/** Each is news once, for as long as it holds. */
export async function reportDivergences(tx: Queries, states: SourceState[]): Promise<void> {
  for (const state of states) {
    const { id, spec, divergences: reported } = state.source;
    if (Object.keys(spec.rule.fields).length === 0 && reported.length === 0) continue;
    const observed = await tx.archive.version(id, state.own.review.observed?.version ?? null);
    const holding = divergencesOf(spec, observed?.fields ?? {}, await tx.claims.restingOn([id]));
    for (const found of holding) {
      if (!reported.includes(divergenceId(found))) state.news.push({ kind: 'divergence', divergence: found });
    }
    state.update({ divergences: holding.map(divergenceId) });
    state.messagesOutdated = true;
  }
}
