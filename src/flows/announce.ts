import { deadlineNews, LONGEST_WARNING } from '../core/deadlines.js';
import { distinct, groupBy } from '../core/lists.js';
import { MOST_SEPARATE_NOTICES, type Notice, type UrgentNews } from '../core/notices.js';
import { isPersonId } from '../core/slack-ids.js';
import type { Instant } from '../core/time.js';
import type { Queries } from '../store/store.js';
import type { Context } from './context.js';

/** Notes the warnings and lapses that have fallen due, and gives every urgent notice its message. */
export async function announce(context: Context): Promise<void> {
  await context.store.write(async (tx) => {
    const now = context.clock.now();
    await noteDeadlines(context, tx, now);
    await queueUrgent(tx, now);
  });
}

async function noteDeadlines({ calendar }: Context, tx: Queries, now: Instant): Promise<void> {
  const owed = (await tx.sources.nearLapse(now + LONGEST_WARNING)).flatMap((source) => {
    const news = deadlineNews(source, now, calendar);
    return news ? [{ source, news }] : [];
  });
  await tx.notices.add(owed.map(({ source, news }) => ({ at: now, source: source.id, news })));
  await tx.sources.save(
    owed.map(({ source, news }) =>
      news.kind === 'warning' ? { ...source, warnedOf: news.lapsesAt } : { ...source, lapseNoticed: true },
    ),
  );
}

async function queueUrgent(tx: Queries, now: Instant): Promise<void> {
  const urgent = await tx.notices.urgent();
  if (urgent.length === 0) return;
  const sources = await tx.sources.byIds(distinct(urgent.map(({ source }) => source)));
  const specs = new Map(sources.map(({ id, spec }) => [id, spec]));

  const queue = async (
    notices: Notice<UrgentNews>[],
    recipientOf: (notice: Notice) => string | undefined,
  ): Promise<[number[], number][]> => {
    const queued: [number[], number][] = [];
    for (const alike of groupBy(notices, (notice) => `${notice.news.kind}:${recipientOf(notice) ?? ''}`).values()) {
      for (const together of alike.length > MOST_SEPARATE_NOTICES ? [alike] : alike.map((notice) => [notice])) {
        const ids = together.map(({ id }) => id);
        const recipient = together[0] && recipientOf(together[0]);
        queued.push([ids, await tx.outbox.add({ topic: { kind: 'notices', notices: ids }, recipient }, now)]);
      }
    }
    return queued;
  };

  for (const [ids, message] of await queue(urgent, ({ source }) => specs.get(source ?? '')?.channel))
    await tx.notices.assign(ids, message);
  // A group cannot get a direct message. It is mentioned in the channel.
  const ownerOf = ({ source }: Notice): string | undefined => specs.get(source ?? '')?.owner;
  await queue(
    urgent.filter((notice) => notice.news.kind !== 'gone' && isPersonId(ownerOf(notice))),
    ownerOf,
  );
}
