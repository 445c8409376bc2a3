import { isDeepStrictEqual } from 'node:util';
import { groupOf } from '../../core/review/groups.js';
import { observe } from '../../core/review/observe.js';
import { candidateId, isAccepted } from '../../core/review/state.js';
import { isIndex } from '../../core/source.js';
import type { LastResponse } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { Queries } from '../../store/store.js';
import type { SourceState } from '../state/source-state.js';
import type { AttemptResult, NewVersion } from './attempt.js';
import { reviewKeys } from './index-keys.js';

/** Archives a readable response and takes it into review. True if it leaves something to decide. */
export async function reviewResponse(
  tx: Queries,
  state: SourceState,
  { response, newVersion, index }: AttemptResult & { kind: 'readable' },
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
  const sighting = { version, at, revision, ruleOnly: Boolean(change?.onlyOurs), exempt };
  state.take(own, observe(review, sighting, earlier), groupOf(review, change, run));

  if (index) await reviewKeys(tx, state, index, { at, run, first: observed?.revision !== revision });
  state.fieldsMoved ||= !isDeepStrictEqual(source.response?.fields ?? {}, response.fields);
  state.update({ response });
  return exempt ? state.progress.open > 0 : differs;
}

async function archive(
  tx: Queries,
  source: string,
  response: LastResponse,
  newVersion: NewVersion,
  at: Instant,
): Promise<void> {
  const { version: fingerprint, contentType, url, fields, revision, reader, rendered = false } = response;
  const { text, body, screenshot, documents, title, characters, places } = newVersion;
  const known = await tx.archive.version(source, fingerprint);
  if (screenshot) await tx.archive.keep(screenshot);
  const screenshotHash = screenshot?.hash ?? known?.screenshotHash ?? null;
  const sighting = { fields, places, revision, reader, screenshotHash, lastSeenAt: at };
  if (known?.textHash) return tx.archive.saveVersion({ ...known, ...sighting });

  await tx.archive.keep(text, body);
  await tx.archive.keepIfNew(newVersion.documentBodies);
  const copy = { textHash: text.hash, bodyHash: body.hash, rendered, documents, contentType, url, title, characters };
  return tx.archive.saveVersion({ source, fingerprint, firstSeenAt: known?.firstSeenAt ?? at, ...copy, ...sighting });
}
