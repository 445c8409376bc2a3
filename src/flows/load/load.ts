import { isDeepStrictEqual } from 'node:util';
import { fingerprint } from '../../core/fingerprint.js';
import type { Raw } from '../../core/reading.js';
import { Refusal } from '../../core/refusal.js';
import { FULL_LOAD_EVERY } from '../../core/schedule.js';
import type { LastResponse, Source } from '../../core/stored.js';
import type { FetchRequest } from '../../fetch/types.js';
import { READER_VERSION } from '../../read/version.js';
import { readWithinLimits } from '../within-limits.js';
import type { Context } from '../context.js';
import { acceptHeader } from './accept-header.js';
import type { Attempt, Finding } from './attempt.js';
import { crashed, failedFetch, unreadable } from './failure.js';
import { indexStateOf, type Reviewed, reviewedOf } from './index-state.js';
import { newVersionOf } from './new-version.js';

type Options = Pick<FetchRequest, 'signal' | 'robotsNotBefore'>;
type Fetched = Pick<Attempt, 'hops' | 'finding'>;

/** Fetches and reads a leased source. It writes nothing: `recordAttempts` does. */
export async function load(context: Context, source: Source, options: Options): Promise<Attempt> {
  const { hops, finding } = await fetchAndRead(context, source, options).catch((error: unknown): Fetched => {
    if (error instanceof Refusal) {
      return {
        hops: [],
        finding: unreadable({ outcome: 'unreadable', reason: 'malformed', message: error.message, text: '' }),
      };
    }
    context.log.error({ err: error, source: source.id }, 'A load failed inside Smallprint');
    return {
      hops: [],
      finding: crashed('Smallprint itself failed on this page. Its log has the cause; it will try again.'),
    };
  });
  return { source, at: context.clock.now(), hops, finding };
}

async function fetchAndRead(context: Context, source: Source, options: Options): Promise<Fetched> {
  const { url, language, rule } = source.spec;
  const now = context.clock.now();
  const reviewed = await reviewedOf(context.workers, rule);
  const last = comparableResponse(source, reviewed);
  const conditional = last?.validators && Math.abs(now - last.fullLoadAt) < FULL_LOAD_EVERY ? last : null;
  const validators = conditional?.validators ?? undefined;

  const fetched = await context.fetcher.fetch({
    url,
    language,
    accept: acceptHeader(rule.watch),
    validators,
    ...options,
  });
  const found = (finding: Finding): Fetched => ({ hops: fetched.hops, finding });
  switch (fetched.kind) {
    case 'cut_off':
      return found({ kind: 'unfinished', until: null });
    case 'deferred':
      return found({ kind: 'unfinished', until: fetched.until });
    case 'failure':
      return found(await failedFetch(context.workers, fetched));
    case 'not_modified':
      if (!conditional) throw new Error('The fetcher took a 304 that was not asked for.');
      return found(sameAgain(conditional));
    case 'response': {
      const { body, ...origin } = fetched.raw;
      const arrived = {
        ...origin,
        bodyHash: fingerprint(body),
        validators: fetched.validators,
        fullLoadAt: conditional?.fullLoadAt ?? now,
      };
      const sameBytes =
        last?.bodyHash === arrived.bodyHash && last.contentType === origin.contentType && last.url === origin.url;
      return found(
        sameBytes
          ? sameAgain({ ...last, ...arrived })
          : await readAnew(context, source, fetched.raw, arrived, reviewed),
      );
    }
  }
}

/** The last response, if it was judged as one would be now. */
function comparableResponse({ response, revision }: Source, reviewed: Reviewed): LastResponse | null {
  return response?.revision === revision &&
    response.reader === READER_VERSION &&
    response.reviewedHash === reviewed.hash
    ? response
    : null;
}

function sameAgain(response: LastResponse): Finding {
  return { kind: 'readable', response, newVersion: null, index: null };
}

async function readAnew(
  context: Context,
  source: Source,
  raw: Raw,
  arrived: Pick<LastResponse, 'contentType' | 'url' | 'bodyHash' | 'validators' | 'fullLoadAt'>,
  reviewed: Reviewed,
): Promise<Finding> {
  const reading = await readWithinLimits(context.workers, raw, source.spec.rule, source.spec.language);
  if (reading.outcome === 'unreadable') return unreadable(reading);

  const { fingerprint: version, fields } = reading;
  const last = comparableResponse(source, reviewed);
  const known = last?.version === version && isDeepStrictEqual(last.fields, fields);
  return {
    kind: 'readable',
    response: {
      ...arrived,
      version,
      fields,
      revision: source.revision,
      reader: READER_VERSION,
      reviewedHash: reviewed.hash,
    },
    newVersion: known ? null : await newVersionOf(context, source, raw, reading),
    index: reading.items ? await indexStateOf(context, source, reading, reviewed) : null,
  };
}
