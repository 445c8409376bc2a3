import type { LinkedDocument } from '../core/documents.js';
import type { Failure } from '../core/outcome.js';
import { Refusal } from '../core/refusal.js';
import { SECOND } from '../core/time.js';
import type { Survey } from '../read/preview.js';
import { retrieve } from '../retrieve/retrieve.js';
import type { Reader, Responses, Target } from '../retrieve/types.js';
import type { Context } from './context.js';
import { orElse, tooComplex } from './within-limits.js';

export type Preview =
  | { kind: 'survey'; survey: Survey; documents: LinkedDocument[]; responses: Responses }
  /** If it is `deferred`, the page was not asked for, so nothing is known of it or of the way there. */
  | { kind: 'failure'; failure: Failure; deferred?: true };

export type Tools = Pick<Context, 'fetcher' | 'browser' | 'reader' | 'workers' | 'clock'>;

const DEFERRED: Failure = {
  outcome: 'error',
  reason: 'timeout',
  message:
    'The page cannot be asked for just now: the site is being given a pause, or the system’s resolver is busy. Try again later.',
};

/** Somebody is waiting. */
const PATIENCE = 30 * SECOND;

const NO_DNS = 'Smallprint cannot look up any name just now: the fault is in its own network or DNS.';

/** What would be watched, fetched by the same guarded path as a load. Nothing of it is stored. What is `atHand` is not asked for. */
export async function preview(tools: Tools, target: Target, atHand?: Responses): Promise<Preview> {
  const { rule } = target;
  if (rule.watch === 'manual')
    throw new Refusal('not_possible', 'A manual source is never fetched, so there is nothing to preview.');
  const surveys: Survey[] = [];
  // A survey is a reading and more, so the page is parsed only for that.
  const read: Reader['read'] = async (raw, under, language) => {
    if (under !== rule) return tools.reader.read(raw, under, language);
    const survey = await orElse(tools.workers.run('survey', raw, rule, language), tooComplex);
    if ('reading' in survey) surveys.push(survey);
    return 'reading' in survey ? survey.reading : survey;
  };
  const retrieval = await retrieve({ ...tools, reader: { ...tools.reader, read } }, target, {
    atHand,
    patienceMs: PATIENCE,
  });
  if (retrieval.kind === 'unfinished') return { kind: 'failure', failure: DEFERRED, deferred: true };
  if (retrieval.kind === 'failure') {
    const { failure } = retrieval;
    const isOurs = failure.reason === 'dns' && (await tools.fetcher.isOffline('dns', []));
    return { kind: 'failure', failure: isOurs ? { ...failure, message: NO_DNS } : failure };
  }
  const { reading, page, documents, responses } = retrieval;
  const [survey] = surveys;
  if (reading.outcome === 'unreadable' && !survey) return { kind: 'failure', failure: reading };
  if (!survey) throw new Error('The page was read without a survey.');
  return {
    kind: 'survey',
    survey: { ...survey, reading },
    documents,
    responses: { page: page.raw, documents: responses },
  };
}
