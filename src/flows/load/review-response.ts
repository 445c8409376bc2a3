import { isDeepStrictEqual } from 'node:util';
import { observe } from '../../core/review/observe.js';
import { candidateId, isAccepted, type Review } from '../../core/review/state.js';
import { isIndex } from '../../core/source.js';
import type { LastResponse } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { Queries } from '../../store/store.js';
import type { Group, SourceState } from '../state/source-state.js';
import type { Finding, NewVersion } from './attempt.js';
import { reviewKeys } from './index-keys.js';

/** As many as one message can show, each with its opening lines. */
const FIRST_VERSIONS_A_CARD = 20;
const MOST_ON_A_CARD = 1000;

/** Archives a readable response and takes it into review. True if it leaves something to decide. */
export async function reviewResponse(
  tx: Queries,
  state: SourceState,
  { response, newVersion, index }: Finding & { kind: 'readable' },
  { at, run }: { at: Instant; run: number },
): Promise<boolean> {
  const { source, own } = state;
  const { review } = own;
  const { version, revision } = response;
  if (newVersion) await archive(tx, source.id, response, newVersion, at);
  if (review.wrongPages.includes(version)) return false;

  const { observed } = review;
  if (observed && observed.version !== version) await tx.archive.markSeen(source.id, observed.version, observed.at);
  const exempt = isIndex(source.spec);
  const differs = !exempt && !isAccepted(review, version);
  const mayReturn = differs && observed !== null && review.open?.version !== version;
  const [earlier] = mayReturn ? await tx.candidates.byIds([candidateId(review, version)]) : [];
  // A decision may have moved the reference while the page was being read.
  const change = newVersion?.change?.reference === review.reference ? newVersion.change : null;
  const sighting = { version, at, revision, ruleOnly: change?.ruleOnly ?? false, exempt };
  state.take(own, observe(review, sighting, earlier), groupOf(review, change, run));

  if (index) await reviewKeys(tx, state, index, { at, run, first: observed?.revision !== revision });
  state.fieldsMoved ||= !isDeepStrictEqual(source.response?.fields ?? {}, response.fields);
  state.update({ response });
  return exempt ? state.progress.open > 0 : differs;
}

function groupOf(review: Review, change: NewVersion['change'], run: number): Group | null {
  // These two are joined only within a run: a later one would slip unseen into a message far up the channel.
  if (review.reference === null) return { name: `first:${run}`, room: FIRST_VERSIONS_A_CARD };
  if (change?.ruleOnly) return { name: `rule:${run}`, room: MOST_ON_A_CARD };
  return change && { name: `diff:${change.signature}`, room: MOST_ON_A_CARD };
}

async function archive(
  tx: Queries,
  source: string,
  response: LastResponse,
  newVersion: NewVersion,
  at: Instant,
): Promise<void> {
  const { version: fingerprint, contentType, url, fields, revision, reader } = response;
  const { text, body, title, characters } = newVersion;
  const known = await tx.archive.version(source, fingerprint);
  const sighting = { fields, revision, reader, lastSeenAt: at };
  if (known?.textHash) return tx.archive.saveVersion({ ...known, ...sighting });

  await tx.archive.keep(text, body);
  const copy = { textHash: text.hash, bodyHash: body.hash, contentType, url, title, characters };
  return tx.archive.saveVersion({ source, fingerprint, firstSeenAt: known?.firstSeenAt ?? at, ...copy, ...sighting });
}
