import { isDeepStrictEqual } from 'node:util';
import { declaredBy } from './declared.js';
import type { Load } from './load.js';
import type { OurCause } from './review/groups.js';
import { isManual } from './source.js';
import type { SourceEdit } from './source-edit.js';
import type { Revision, Source } from './stored.js';
import { clip } from './words.js';

const SETTINGS: Record<string, string> = {
  url: 'address',
  every: 'interval',
  at: 'time of day',
  reviewDays: 'days to review',
  freshDays: 'days that it may go unread',
  checkDays: 'days that a check covers',
  approvals: 'number of approvals',
  anchors: 'phrases that it must contain',
  follow: 'links to follow',
  unfollow: 'documents to leave out',
  hosts: 'allowed hosts',
  masks: 'parts to ignore',
  dropLines: 'lines to ignore',
  keepLines: 'lines to keep',
  from: 'line to start at',
  to: 'line to end at',
  select: 'parts to watch',
  remove: 'parts to leave out',
  watch: 'kind of watch',
  order: 'order of lines',
  minLength: 'shortest text',
  allowFormat: 'format to allow',
  expect: 'guards',
  links: 'links to watch',
  render: 'use of a browser',
};

const NONE = 'none';

export const settingInWords = (key: string): string => SETTINGS[key] ?? key;

export function valueInWords(value: unknown, longest = Infinity): string {
  const entries = [value ?? []].flat().map((entry) => (typeof entry === 'string' ? entry : JSON.stringify(entry)));
  return entries.length === 0 ? NONE : `“${clip(entries.join(', '), longest)}”`;
}

/** What somebody did, to follow their name. */
export function editInWords({ action, changes, partner }: SourceEdit, longest?: number): string {
  const ownFirst = changes.toSorted((a, b) => Number(a.inherited ?? false) - Number(b.inherited ?? false));
  const told = ownFirst.map(({ key, from, to, inherited }) => {
    const [setting, was, now] = [settingInWords(key), valueInWords(from, longest), valueInWords(to, longest)];
    if (inherited) return `so the inherited ${setting} went from ${was} to ${now}`;
    // What is not set has its default, which may well be something.
    if (was === NONE) return `set the ${setting} to ${now}`;
    return now === NONE ? `cleared the ${setting} (${was})` : `changed the ${setting} from ${was} to ${now}`;
  });
  const [move] = changes;
  const deed = {
    edited: told.join(', and '),
    paused: `paused the source${move ? `, by giving it to the paused partner ${String(move.to)}` : ''}`,
    resumed: `resumed the source${move ? `, by taking it from the paused partner ${String(move.from)}` : ''}`,
    own_pause_lifted: 'lifted its own pause, while its partner’s went on',
    removed: 'removed the source',
    restored: 'added the source again',
    lowering_asked: 'made a change by which one approval would be enough',
    lowering_refused: move
      ? 'ended the request for one approval, by a change of the partner'
      : 'left it at two approvals',
  }[action];
  return partner === null ? deed : `${deed}, through the partner ${partner}`;
}

/** What somebody did to the address, the language or the rule, to follow their name. */
export function revisionInWords(
  before: Revision | undefined,
  { url, language, rule, at }: Revision,
  edits: SourceEdit[],
): string {
  if (!before) return 'added the source';
  const [old, fresh]: Record<string, unknown>[] = [before.rule, rule];
  const keys = Object.keys({ ...old, ...fresh }).filter((key) => !isDeepStrictEqual(old?.[key], fresh?.[key]));
  // The rule that it had from its partner goes with that partner.
  const isOfOtherPartner = edits.some((edit) => edit.at === at && edit.changes.some(({ key }) => key === 'partner'));
  const how = isOfOtherPartner ? 'made an edit with which the rule changed' : 'edited the rule';
  const deeds = [
    url !== before.url && `changed the address to ${url}`,
    language !== before.language && `set the language to ${valueInWords(language)}`,
    keys.length > 0 && `${how} (${keys.map(settingInWords).join(', ')})`,
  ];
  return deeds.filter(Boolean).join(', and ') || 'began a new revision of the source';
}

/** Whose words a field's value is. What a page says that is not being read, nobody knows. */
export function speakerOf({ spec, health }: Source): string {
  return spec.paused || isManual(spec) || health.failures > 0 ? 'the text last read' : 'the page';
}

/** What came of a wish to pause or resume a source, to follow its name. */
export function pauseInWords(was: Source, { spec: after }: Source, wanted: boolean): string {
  const before = was.spec;
  const lifted = declaredBy(was).paused === true ? 'has no pause of its own any more, but ' : '';
  if (after.paused && !wanted)
    return `${lifted}stays paused, since its partner ${after.partner ?? ''} is. Resume the partner.`;
  if (before.paused && wanted && declaredBy(was).paused !== true)
    return 'now stays paused even when its partner is resumed.';
  if (before.paused === after.paused) return wanted ? 'was paused already.' : 'was not paused.';
  if (wanted) return 'is paused. Its clocks run on, so that averts no lapse.';
  return isManual(after) ? 'is resumed. It is checked by hand, and never loaded.' : 'is loaded again.';
}

const BASIS_CHANGES = {
  address: 'The two texts are from different addresses',
  rule: 'The rule changed too',
  reader: 'Smallprint’s way of reading changed too',
};

/** What else differs between the two sides of a change, besides the page. */
export type BasisChange = keyof typeof BASIS_CHANGES;

export function basisChange(sides: [Load, Load], revisions: Revision[]): BasisChange | null {
  const [was, is] = sides.map((load) => revisions.find(({ revision }) => revision === load.revision));
  if (was?.url !== is?.url) return 'address';
  if (!isDeepStrictEqual([was?.rule, was?.language], [is?.rule, is?.language])) return 'rule';
  return sides[0].reader === sides[1].reader ? null : 'reader';
}

export const OUR_CAUSE_IN_WORDS: Record<OurCause, string> = {
  rule: 'only the rule changed',
  reader: 'only Smallprint’s way of reading changed',
  documents: 'a document could be read for the first time',
};

export function basisChangeInWords(change: BasisChange): string {
  return `${BASIS_CHANGES[change]}, so some or all of this may not be the partner’s doing.`;
}
