import { fingerprint } from '../../core/fingerprint.js';
import { MOST_SEPARATE_NOTICES } from '../../core/notices.js';
import { observe } from '../../core/review/observe.js';
import { candidateId } from '../../core/review/state.js';
import type { Subject } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { Queries } from '../../store/store.js';
import type { SourceState, Group } from '../state/source-state.js';
import type { IndexState } from './attempt.js';

const MOST_VANISHED_NAMED = 20;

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
  const together = load.first || fresh.length > MOST_SEPARATE_NOTICES;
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
