import type { Failure } from '../core/outcome.js';
import type { Raw } from '../core/reading.js';
import { Refusal } from '../core/refusal.js';
import type { Rule } from '../core/rule.js';
import type { Survey } from '../read/preview.js';
import { retrieve } from '../retrieve/retrieve.js';
import type { Target } from '../retrieve/types.js';
import type { Context } from './context.js';
import { orElse, tooComplex } from './within-limits.js';

export type Preview =
  | { kind: 'survey'; survey: Survey; raw: Raw }
  /** If it is `deferred`, the page was not asked for, so nothing is known of it or of the way there. */
  | { kind: 'failure'; failure: Failure; deferred?: true };

export type Tools = Pick<Context, 'fetcher' | 'reader' | 'workers'>;

const DEFERRED: Failure = {
  outcome: 'error',
  reason: 'timeout',
  message:
    'The page cannot be asked for just now: the site is being given a pause, or the system’s resolver is busy. Try again later.',
};

const NO_DNS = 'Smallprint cannot look up any name just now: the fault is in its own network or DNS.';

/** What would be watched, fetched by the same guarded path as a load. Nothing of it is stored. */
export async function preview(tools: Tools, target: Target): Promise<Preview> {
  const { rule, language } = target;
  if (rule.watch === 'manual')
    throw new Refusal('not_possible', 'A manual source is never fetched, so there is nothing to preview.');
  const retrieval = await retrieve(tools, target);
  if (retrieval.kind === 'unfinished') return { kind: 'failure', failure: DEFERRED, deferred: true };
  if (retrieval.kind === 'failure') {
    const { failure } = retrieval;
    const isOurs = failure.reason === 'dns' && (await tools.fetcher.isOffline('dns', []));
    return { kind: 'failure', failure: isOurs ? { ...failure, message: NO_DNS } : failure };
  }
  const { reading, page } = retrieval;
  if (reading.outcome === 'unreadable' && reading.reason === 'too_complex')
    return { kind: 'failure', failure: reading };
  return previewRaw(tools, page.raw, rule, language);
}

export function previewRaw(
  { workers }: Pick<Tools, 'workers'>,
  raw: Raw,
  rule: Rule,
  language?: string,
): Promise<Preview> {
  const surveyed = workers
    .run('survey', raw, rule, language)
    .then((survey) => ({ kind: 'survey' as const, survey, raw }));
  return orElse(surveyed, (limit) => ({ kind: 'failure' as const, failure: tooComplex(limit) }));
}
