import { readFile, stat } from 'node:fs/promises';
import { fingerprint } from '../../core/fingerprint.js';
import type { Readable } from '../../core/reading.js';
import { Refusal } from '../../core/refusal.js';
import type { Group } from '../../core/review/groups.js';
import { observe } from '../../core/review/observe.js';
import { candidateId } from '../../core/review/state.js';
import type { Rule } from '../../core/rule.js';
import { MB } from '../../core/size.js';
import type { Source, Subject } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { uncited } from '../../read/sentinels/cited.js';
import type { Queries } from '../../store/store.js';
import type { Context } from '../context.js';
import type { SourceState } from '../state/source-state.js';
import type { Workers } from '../tasks.js';
import type { IndexState } from './attempt.js';

/** More new keys than this share one message. */
const MOST_SEPARATE_KEYS = 10;

const MAX_CSV_BYTES = 20 * MB;
const MOST_VANISHED_NAMED = 20;

/** What the team's own CSV cites. */
export interface Reviewed {
  hash: string | null;
  cells: string[];
}

export async function reviewedOf(workers: Workers, { reviewed }: Rule): Promise<Reviewed> {
  if (!reviewed) return { hash: null, cells: [] };
  try {
    const file = await stat(reviewed.csv);
    if (!file.isFile() || file.size > MAX_CSV_BYTES) throw new Error('it must be a file of at most 20 MB');
    const bytes = await readFile(reviewed.csv);
    return { hash: fingerprint(bytes), cells: await workers.run('readReviewedColumn', bytes, reviewed.column) };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new Refusal('rejected_file', `The reviewed CSV ${reviewed.csv} cannot be used: ${cause}`, 'reviewed');
  }
}

export async function indexStateOf(
  { store }: Context,
  source: Source,
  { items = [], text }: Readable,
  { cells }: Reviewed,
): Promise<IndexState> {
  // Under another rule, keys are other keys, and none has vanished.
  const last = source.response?.revision === source.revision ? source.response.version : null;
  const before = (await store.archive.text(source.id, last))?.split('\n') ?? [];
  const now = new Set(text.split('\n'));
  // A key that has left the index may still await review, and citing it settles that too.
  const known = cells.length > 0 ? await store.subjects.keysOf(source.id) : [];
  const gone = known.flatMap(({ key }) =>
    key === null || now.has(key) ? [] : { key, parts: key.split(' | '), context: '' },
  );
  const open = new Set(uncited([...items, ...gone], cells));
  return {
    uncited: items.filter((item) => open.has(item)),
    cited: [...items, ...gone].filter((item) => !open.has(item)).map(({ key }) => key),
    vanished: before.filter((key) => !now.has(key)),
  };
}

/**
 * Each key is a subject with one version, itself. A key that leaves the index stays open: feeds drop old entries,
 * and nobody has looked at it yet.
 */
export async function reviewKeys(
  tx: Queries,
  state: SourceState,
  index: IndexState,
  load: { at: Instant; run: number; first: boolean },
): Promise<void> {
  const { id, revision } = state.source;
  const known = new Map((await tx.subjects.keysOf(id)).map((subject) => [subject.key, subject]));

  const see = async (subject: Subject, exempt: boolean, group: Group | null): Promise<void> => {
    const version = fingerprint(subject.key ?? '');
    const { review } = subject;
    const [earlier] = review.observed && !exempt ? await tx.candidates.byIds([candidateId(review, version)]) : [];
    const sighting = { version, at: load.at, revision: review.observed?.revision ?? revision, exempt };
    state.take(subject, observe(review, sighting, earlier), group);
  };

  const fresh = index.uncited.filter(({ key }) => !known.has(key));
  const together = load.first || fresh.length > MOST_SEPARATE_KEYS;
  const group = together ? { name: `keys:${id}:${load.run}`, room: Infinity } : null;
  for (const { key, context } of fresh) await see(state.addSubject(key, context, load.at), false, group);

  for (const [keys, exempt] of [
    [index.cited, true],
    [index.uncited.map(({ key }) => key), false],
  ] as const) {
    for (const key of keys) {
      const subject = known.get(key);
      if (subject?.review.observed && subject.review.observed.exempt !== exempt)
        await see(state.include(subject), exempt, null);
    }
  }

  const { vanished } = index;
  if (vanished.length > 0)
    state.news.push({ kind: 'vanished', keys: vanished.slice(0, MOST_VANISHED_NAMED), count: vanished.length });
}
