import { fingerprint } from '../../core/fingerprint.js';
import { stampName } from '../../core/stamps.js';
import { iso } from '../../core/time.js';
import { counted } from '../../core/words.js';
import { stampNow } from '../../flows/stamp.js';
import type { Session } from '../session.js';

export async function stamp(session: Session): Promise<void> {
  const { stamp: made, sightings } = await session.withContext(stampNow);
  const [name, at] = [stampName(made), iso(made.stampedAt)];
  session.output.row(
    { stamp: name, at, hash: fingerprint(made.list), records: made.records, sightings },
    `${name} covers the chain of ${counted(made.records, 'record')} and ${counted(sightings, 'new sighting')}. The authority’s time is ${at}.`,
  );
}
