import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import type { Reading } from '../core/reading.js';
import { MB } from '../core/size.js';
import type { FetchRequest, FetchResult } from '../fetch/types.js';
import type { Tools } from './types.js';

/** The most recently used are kept. One that has been pushed out is asked for again. */
const MAX_KEPT_BYTES = 64 * MB;
const BYTES_FOR_A_RESULT = 1000;

interface Asked {
  request: Pick<FetchRequest, 'validators' | 'hosts'>;
  result: FetchResult;
}

/** Tools for the documents of one run: however many sources link to one, it is asked for once and read once. */
export function sharingDocuments(tools: Tools): Tools {
  const { fetcher, reader } = tools;
  const answers = new LRUCache<string, Asked[]>({ maxSize: MAX_KEPT_BYTES, sizeCalculation: sizeOf });
  const underWay = new Map<string, Promise<unknown>>();
  const readings = new WeakMap<Uint8Array, Map<string, Promise<Reading>>>();

  async function fetch(request: FetchRequest): Promise<FetchResult> {
    const key = `${request.url} ${request.language ?? ''}`;
    while (underWay.has(key)) await underWay.get(key);
    const known = answers.get(key) ?? [];
    const fitting = known.find((asked) => holdsFor(request, asked));
    if (fitting) return fitting.result;

    const asking = fetcher.fetch(request).then((result) => {
      const { validators, hosts } = request;
      if (result.kind !== 'deferred' && result.kind !== 'cut_off')
        answers.set(key, [...known, { request: { validators, hosts }, result }]);
      return result;
    });
    const done = (): void => void underWay.delete(key);
    underWay.set(key, asking.then(done, done));
    return asking;
  }

  const read: Tools['reader']['read'] = (raw, rule, language) => {
    const byRule = readings.get(raw.body) ?? new Map<string, Promise<Reading>>();
    const key = JSON.stringify([rule, language]);
    const reading = byRule.get(key) ?? reader.read(raw, rule, language);
    readings.set(raw.body, byRule.set(key, reading));
    return reading;
  };

  return { ...tools, fetcher: { ...fetcher, fetch }, reader: { ...reader, read } };
}

/** Another source's answer will do if this one would have gone the same way, and has the copy that a 304 stands for. */
function holdsFor({ hosts = [], validators }: FetchRequest, { request, result }: Asked): boolean {
  if (!result.hops.every(({ url }) => hosts.includes(new URL(url).hostname))) return false;
  if (result.kind === 'failure') return !hosts.includes(result.failure.host ?? '');
  return result.kind !== 'not_modified' || isDeepStrictEqual(validators, request.validators);
}

function sizeOf(answers: Asked[]): number {
  const bodies = answers.map(({ result }) => ('raw' in result ? (result.raw?.body.length ?? 0) : 0));
  return bodies.reduce((sum, bytes) => sum + bytes + BYTES_FOR_A_RESULT, 0);
}
