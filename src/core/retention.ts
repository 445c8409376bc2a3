import type { Decided } from './records.js';
import type { Review } from './review/state.js';
import type { Source } from './stored.js';
import { DAY, type Instant } from './time.js';

/** The text, raw response and screenshot of one version. Other copies, of any source, may consist of the same blobs. */
export interface Copy {
  source: string;
  fingerprint: string;
  lastSeenAt: Instant;
  blobs: StoredBlob[];
}

export interface StoredBlob {
  hash: string;
  /** Compressed, as it is stored. */
  bytes: number;
}

/** Tells of a fingerprint whether the source's copy of it must stay. `compared`: what was decided on, or an open card tells of. */
export function protectionOf(
  { held, response }: Pick<Source, 'held' | 'response'>,
  { reference, variants, observed, open }: Review,
  compared: Pick<Decided, 'version' | 'reference'>[],
): (fingerprint: string) => boolean {
  const needed = new Set([
    ...[reference, ...variants, observed?.version, open?.version, response?.version],
    // Without the text that it was compared with, nobody can tell what a decision was about.
    ...compared.flatMap((one) => [one.version, one.reference]),
  ]);
  return (fingerprint) => held || needed.has(fingerprint);
}

export interface Eviction {
  copy: Copy;
  why: 'aged' | 'overCap';
}

/** What goes, oldest first. `protectedBytes` is what would be left if every unprotected copy went. */
export function planEvictions(
  archive: { unprotected: Copy[]; protectedBlobs: StoredBlob[] },
  limits: { seenBefore: Instant; capBytes: number },
): { evictions: Eviction[]; protectedBytes: number } {
  const safe = new Map(archive.protectedBlobs.map(({ hash, bytes }) => [hash, bytes]));
  const protectedBytes = [...safe.values()].reduce((sum, bytes) => sum + bytes, 0);

  // From the newest down, so that a shared blob counts towards the copy that needs it longest.
  const counted = new Set(safe.keys());
  let total = protectedBytes;
  const evictions: Eviction[] = [];
  for (const copy of archive.unprotected.toSorted((a, b) => b.lastSeenAt - a.lastSeenAt)) {
    for (const { hash, bytes } of copy.blobs) {
      if (!counted.has(hash)) total += bytes;
      counted.add(hash);
    }
    const takesRoom = copy.blobs.some(({ hash }) => !safe.has(hash));
    if (copy.lastSeenAt < limits.seenBefore) evictions.push({ copy, why: 'aged' });
    else if (total > limits.capBytes && takesRoom) evictions.push({ copy, why: 'overCap' });
  }
  return { evictions: evictions.reverse(), protectedBytes };
}

/** A shorter silence looks like an outage. This one looks like a clock set to the wrong year. */
const LONGEST_CREDIBLE_GAP = 300 * DAY;
/** After such a gap nothing ages for this long, which leaves time to mend the clock or to put sources on hold. */
export const AGEING_PAUSE = 7 * DAY;

export function isJump(lastSweep: Instant | null, now: Instant): boolean {
  return lastSweep !== null && now - lastSweep > LONGEST_CREDIBLE_GAP;
}

/** A jump that lies in the future was taken back, and its pause with it. */
export function isAgeingPaused(jumpedAt: Instant | null, now: Instant): boolean {
  return jumpedAt !== null && jumpedAt <= now && now < jumpedAt + AGEING_PAUSE;
}
