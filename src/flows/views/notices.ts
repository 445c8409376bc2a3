import { distinct, groupBy } from '../../core/lists.js';
import type { UrgentNotice } from '../../core/notices.js';
import type { ChainRecord } from '../../core/records.js';
import type { Context } from '../context.js';
import { statesOf } from '../state/source-state.js';
import { type Outlook, outlooksOf } from './outlook.js';

/** A notice, with the present state of its source. */
export interface NoticeView extends Pick<UrgentNotice, 'at' | 'news' | 'ending'> {
  outlook: Outlook;
  pin: string;
  /** The latest that was made while the matter was open: of the whole source, or else of one claim. */
  check: ChainRecord | undefined;
  /** Whether the source had another address when the matter ended. */
  moved: boolean;
  /** Whether the present failures began with the first load after an edit of the address or the rule. */
  followsEdit: boolean;
}

/** One for each source: the latest, if it has several among these. */
export async function noticeViews(context: Context, ids: number[]): Promise<NoticeView[]> {
  const { store } = context;
  const latest = new Map((await store.notices.urgentByIds(ids)).map((notice) => [notice.source, notice]));
  const named = distinct(latest.keys());
  const states = await statesOf(store, await store.sources.byIds(named));
  const outlookOf = await outlooksOf(
    context,
    states.map(({ source }) => source),
  );
  const checks = groupBy(await store.records.checksOf(named), ({ source }) => source);

  const addresses = groupBy(await store.sources.addresses(named), ({ source }) => source);

  return states.flatMap((state) => {
    const notice = latest.get(state.source.id);
    if (!notice) return [];
    const { at, news, ending } = notice;
    const made = checks.get(state.source.id)?.filter((one) => one.at >= at && one.at < (ending?.at ?? Infinity)) ?? [];
    const check = made.findLast(({ act }) => act.claim === undefined) ?? made.at(-1);
    const history = addresses.get(state.source.id) ?? [];
    const [then, atEnd] = [
      history.findLast((one) => one.at < at) ?? history[0],
      history.findLast((one) => one.at <= (ending?.at ?? at)),
    ];
    const { response, health } = state.source;
    const edit = history.find(({ revision }) => revision > (response?.revision ?? Infinity));
    return {
      at,
      news,
      ending,
      check,
      moved: then?.url !== atEnd?.url,
      followsEdit: edit !== undefined && edit.at <= (health.failingSince ?? -Infinity),
      outlook: outlookOf(state.source),
      pin: state.pin(state.own),
    };
  });
}
