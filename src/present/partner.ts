import { counted } from '../core/words.js';
import type { PartnerEdit, PartnerView } from '../flows/partners.js';

export function partnerJson({ name, declared, sources }: PartnerView): object {
  return { partner: name, paused: false, ...declared, sources: sources.map(({ id }) => id) };
}

/** What an edit of a partner did to its sources. */
export function partnerEditInWords({ before, after }: PartnerEdit): string {
  const { name, sources } = after;
  if (sources.length === 0) return `${name} is saved. No source has this partner yet.`;
  const revisions = new Map(before.sources.map(({ id, revision }) => [id, revision]));
  const revised = sources.filter(({ id, revision }) => revisions.get(id) !== revision).length;
  return [
    `${name} is saved, for ${counted(sources.length, 'source')}. What a source sets itself still holds.`,
    revised > 0 && `The way of reading has changed for ${revised}: what that alone changes comes as one message.`,
    sources.some(({ lowering }) => lowering !== null) && LOWERING_WAITS,
  ]
    .filter(Boolean)
    .join(' ');
}

export const LOWERING_WAITS = 'Two approvals are still needed, until a second person agrees in the channel.';

export function partnerPauseInWords({ before, after }: PartnerEdit): string {
  const { name, declared, sources } = after;
  const paused = declared.paused === true;
  if (paused === (before.declared.paused === true))
    return `${name} ${paused ? 'was paused already' : 'was not paused'}.`;
  if (paused)
    return `${name} is paused, with ${counted(sources.length, 'source')}. Their clocks run on, so that averts no lapse.`;
  const own = sources.filter(({ spec }) => spec.paused).length;
  return `${name} is resumed.${own > 0 ? ` ${counted(own, 'source is', 'sources are')} still paused, apart from the partner.` : ''}`;
}
