import { inChargeOf } from '../core/absence.js';
import { distinct, groupBy, indexById } from '../core/lists.js';
import { isOutage, type UrgentNotice } from '../core/notices.js';
import type { Message } from '../core/outbox.js';
import { isPersonId } from '../core/slack-ids.js';
import type { SourceSpec } from '../core/source.js';
import { DAY, type Instant } from '../core/time.js';
import type { Queries } from '../store/store.js';

/** So many messages of a kind go to one recipient within the span. The notices after those share a list. */
const SEPARATE = { most: 3, span: DAY };

/** A message that was queued within that span. */
interface Recent {
  message: Message;
  notices: Placed[];
}

type Placed = UrgentNotice & { spec: SourceSpec; inCharge: string | undefined };

/** Queues urgent notices for their channels and owners, so that neither a rush nor a trickle of them floods anybody. */
export async function placeNotices(tx: Queries, untold: UrgentNotice[], now: Instant): Promise<void> {
  const fresh = await withSpecs(tx, await withoutRecurring(tx, untold, now));
  if (fresh.length === 0) return;
  const recent = await recentMessages(tx, now);

  const queue = async (notices: Placed[], recipient: string | undefined): Promise<void> => {
    const inChannel = !isPersonId(recipient);
    for (const [kind, alike] of groupBy(notices, ({ news }) => news.kind)) {
      const earlier = recent.filter(
        ({ message, notices }) => message.recipient === (recipient ?? null) && notices[0]?.news.kind === kind,
      );
      for (const { list, notices: together } of bundled(alike, earlier)) {
        const ids = together.map(({ id }) => id);
        const about = together.map(({ spec }) => spec.id);
        const group = earlier.length + alike.length > SEPARATE.most ? `notices:${kind}` : null;
        if (list) await join(tx, list, together, now);
        const message =
          list?.id ?? (await tx.outbox.add({ topic: { kind: 'notices', notices: ids }, recipient, about, group }, now));
        if (inChannel) await tx.notices.assign(ids, message);
      }
    }
  };

  for (const [channel, notices] of groupBy(fresh, ({ spec }) => spec.channel)) await queue(notices, channel);
  // A group cannot get a direct message. It is mentioned in the channel.
  const personal = fresh.filter(({ news, inCharge }) => !isOutage(news) && isPersonId(inCharge));
  for (const [owner, notices] of groupBy(personal, ({ inCharge }) => inCharge)) await queue(notices, owner);
}

/** Which notices go together, and into which list that is there already. */
function bundled(notices: Placed[], earlier: Recent[]): { list?: Message | undefined; notices: Placed[] }[] {
  if (earlier.length + notices.length <= SEPARATE.most) return notices.map((notice) => ({ notices: [notice] }));
  // Editing a message alerts nobody. So it must be one that still calls for this owner, or for the channel.
  const listFor = ({ inCharge }: Placed): Message | undefined =>
    earlier.findLast(
      ({ message, notices: listed }) =>
        message.group !== null && listed.some((other) => other.ending === null && other.inCharge === inCharge),
    )?.message;
  return [...groupBy(notices, listFor)].map(([list, together]) => ({ list, notices: together }));
}

/** A page that comes and goes has its last message redrawn. Gives the other notices. */
async function withoutRecurring(tx: Queries, untold: UrgentNotice[], now: Instant): Promise<UrgentNotice[]> {
  const others: UrgentNotice[] = [];
  for (const notice of untold) {
    const recurring = isOutage(notice.news) && notice.news.recurring;
    const told = recurring ? await tx.notices.toldOf(distinct([notice.source])) : [];
    const [last] = await tx.outbox.byIds(distinct([told.findLast(({ news }) => isOutage(news))?.message]));
    if (last) {
      await join(tx, last, [notice], now);
      await tx.notices.assign([notice.id], last.id);
    } else others.push(notice);
  }
  return others;
}

async function join(tx: Queries, { id }: Message, notices: UrgentNotice[], now: Instant): Promise<void> {
  await tx.outbox.addNotices(
    id,
    notices.map((notice) => notice.id),
  );
  await tx.outbox.link(distinct(notices.map(({ source }) => source)).map((source) => ({ message: id, source })));
  await tx.outbox.redraw([id], now);
}

async function recentMessages(tx: Queries, now: Instant): Promise<Recent[]> {
  const recent: Recent[] = [];
  for (const message of await tx.outbox.since('notices', now - SEPARATE.span)) {
    const ids = message.topic.kind === 'notices' ? message.topic.notices : [];
    recent.push({ message, notices: await withSpecs(tx, await tx.notices.urgentByIds(ids)) });
  }
  return recent;
}

async function withSpecs(tx: Queries, notices: UrgentNotice[]): Promise<Placed[]> {
  const sources = await tx.sources.byIds(distinct(notices.map(({ source }) => source)));
  const byId = indexById(sources);
  return notices.flatMap((notice) => {
    const source = byId.get(notice.source ?? '');
    return source ? { ...notice, spec: source.spec, inCharge: inChargeOf(source) } : [];
  });
}
