import type { Claim } from '../../core/claim.js';
import { distinct } from '../../core/lists.js';
import type { Notice, UrgentNews } from '../../core/notices.js';
import type { ChainRecord } from '../../core/records.js';
import type { Source } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { Context } from '../context.js';
import { statesOf } from '../state/source-state.js';

/** A notice, with the present state of its source. */
export interface NoticeView extends Omit<Notice<UrgentNews>, 'source'> {
  source: Source;
  pin: string;
  claims: Claim[];
  /** The latest that was made since the notice. */
  check: ChainRecord | undefined;
  now: Instant;
}

export async function noticeViews({ store, clock }: Context, ids: number[]): Promise<NoticeView[]> {
  const notices = await store.notices.urgentByIds(ids);
  const named = distinct(notices.map(({ source }) => source));
  const states = await statesOf(store, await store.sources.byIds(named));
  const claims = await store.claims.restingOn(named);
  const checks = (await store.records.ofSources(named)).filter(({ act }) => act.kind === 'check');
  return notices.flatMap((notice) => {
    const state = states.find(({ source }) => source.id === notice.source);
    if (!state) return [];
    const { source } = state;
    return {
      ...notice,
      source,
      pin: state.pin(state.own),
      claims: claims.filter(({ sources }) => sources.includes(source.id)),
      check: checks.findLast((check) => check.source === source.id && check.at >= notice.at),
      now: clock.now(),
    };
  });
}
