import { EMPTY_CHAIN } from '../../core/records.js';
import { isStatementOf, listOf, type Stamp, stampName } from '../../core/stamps.js';
import type { Context } from '../context.js';
import { finding, type IntegrityFault } from './fault.js';

/** Checks each stamp against its list, and each list against what it was made of. Gives how many there are. */
export async function verifyStamps(context: Context, note: (...findings: IntegrityFault[]) => void): Promise<number> {
  const { stamps } = context.store;
  const all = await stamps.directory();
  let previous: Stamp | undefined;
  for (const { id } of all) {
    const stamp = await stamps.byId(id);
    if (!stamp) continue;
    const expected = (previous?.id ?? 0) + 1;
    if (id === expected) note(...(await faultsOf(context, stamp, previous)));
    else note(finding('missing', 'stamp', `The time stamp ${stampName({ id: expected })} is missing.`));
    previous = stamp;
  }
  return all.length;
}

async function faultsOf({ store }: Context, stamp: Stamp, previous: Stamp | undefined): Promise<IntegrityFault[]> {
  const name = `the time stamp ${stampName(stamp)}`;
  const { checkStamp } = await import('../../fetch/timestamp.js');
  const checked = await checkStamp(stamp.reply, stamp.list);
  if ('problem' in checked || checked.stampedAt !== stamp.stampedAt)
    return [finding('altered', 'stamp', `The list, signature or time of ${name} was altered.`)];

  const covered = await store.stamps.coveredBy(stamp.id);
  const faults = covered
    .filter(({ sighting, version }) => !version || !isStatementOf(sighting.statement, version))
    .map(({ sighting }) => {
      const message = `Version ${sighting.fingerprint} of ${sighting.source} is not on record as ${name} has it.`;
      return finding('altered', 'stamp', message, sighting);
    });
  const remade = listOf({
    previousList: previous?.list ?? null,
    head: (await store.records.bySeq(stamp.records))?.hash ?? EMPTY_CHAIN,
    records: await store.records.hashes(previous?.records ?? 0, stamp.records),
    statements: covered.map(({ sighting }) => sighting.statement),
  });
  const message = `A record, a sighting or the list that came before was altered or removed after ${name} was made.`;
  return remade === stamp.list ? faults : [...faults, finding('altered', 'stamp', message)];
}
