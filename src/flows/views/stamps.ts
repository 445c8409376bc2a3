import { groupBy } from '../../core/lists.js';
import type { ChainRecord } from '../../core/records.js';
import type { Stamp, StampedSighting } from '../../core/stamps.js';
import type { Context } from '../context.js';

/** The stamps that first covered a sighting or a record of the source, oldest first. Lists are long, so one at a time. */
export async function* stampsOf(
  { store }: Context,
  source: string,
  records: ChainRecord[],
): AsyncGenerator<{ stamp: Stamp; sightings: StampedSighting[]; seqs: number[] }> {
  const all = await store.stamps.directory();
  const sightingsBy = groupBy(await store.stamps.sightingsOf(source), ({ stamp }) => stamp);
  const seqsBy = groupBy(
    records.map(({ seq }) => seq),
    (seq) => all.find((stamp) => stamp.records >= seq)?.id,
  );
  for (const { id } of all) {
    const [sightings, seqs] = [sightingsBy.get(id) ?? [], seqsBy.get(id) ?? []];
    const stamp = sightings.length + seqs.length > 0 && (await store.stamps.byId(id));
    if (stamp) yield { stamp, sightings, seqs };
  }
}
