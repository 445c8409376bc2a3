import type { Edit } from '../core/comparison.js';
import { type SourceChanges, withChanges } from '../core/declared.js';
import { distinct } from '../core/lists.js';
import { asSpec } from '../core/partner.js';
import type { Reading } from '../core/reading.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { keepsChanging } from '../core/review/state.js';
import type { SourceSpec } from '../core/source.js';
import type { Source } from '../core/stored.js';
import type { Hidden, IgnoreProposal, NoisePattern } from '../diff/ignore.js';
import type { LinePart } from '../diff/line-parts.js';
import type { Context } from './context.js';
import { partnerNamed, putPartner } from './partners.js';
import { preview } from './preview.js';
import { editableSpec } from './source-draft.js';
import { editWithin } from './sources.js';
import { sourceState } from './state/source-state.js';
import type { CandidateView } from './views/candidates.js';
import { textsOf } from './views/texts.js';
import { compareWithinLimits } from './within-limits.js';

interface Changes {
  edits: Edit[];
  texts: { before: string; after: string };
}

/** What the editor says is noise: a place in `ignorableEdits`, and places among that line's parts. */
export interface NoiseChoice {
  line: number;
  parts: number[];
}

/** On a page that keeps changing, the noise is what moved since the last load, not since the reference. */
async function changesOf({ store, workers }: Context, { subject, candidate }: CandidateView): Promise<Changes> {
  const { previous, reference, version } = candidate;
  const base = keepsChanging(subject.review) ? (previous ?? reference) : (reference ?? previous);
  const {
    accepted = '',
    observed = '',
    places,
  } = (await textsOf({ store }, subject, { reference: base, version })) ?? {};
  const texts = { before: accepted, after: observed };
  const { edits } = await compareWithinLimits(workers, accepted, observed, places);
  return { texts, edits: edits.filter(({ segments }) => segments.every(({ text }) => !text.includes('\n'))) };
}

export async function ignorableEdits(context: Context, found: CandidateView): Promise<Edit[]> {
  return (await changesOf(context, found)).edits;
}

export async function lineToIgnore(
  context: Context,
  found: CandidateView,
  line: number,
): Promise<{ edit: Edit; parts: LinePart[] }> {
  const edit = editAt(await ignorableEdits(context, found), line);
  return { edit, parts: await context.workers.run('partsOf', edit) };
}

export async function proposalFor(
  context: Context,
  found: CandidateView,
  { line, parts }: NoiseChoice,
): Promise<IgnoreProposal> {
  const { edits, texts } = await changesOf(context, found);
  const edit = editAt(edits, line);
  const proposal = await context.workers.run('proposeIgnore', edit, parts, texts);
  const refusal = (cause: string): Refusal => new Refusal('not_possible', `${cause} Use “Edit rule” instead.`);
  if (!proposal) throw refusal('That cannot be ignored without hiding more than you chose.');
  const { source, candidate } = found;
  const { rule } = source.spec;
  const { key, pattern } = proposal;
  const reading = await reread(context, source, candidate.version, { [key]: [...rule[key], pattern] });
  if (reading?.outcome === 'unreadable') throw refusal(`The page could then not be read. ${reading.message}`);
  // A pattern is made from what the masks have left of a line, but has to match the line as the page has it.
  if (edit.kind !== 'removed' && rule.masks.length > 0 && reading?.fingerprint === candidate.version)
    throw refusal('An earlier pattern has cut a part out of this line, so the page has it in other words.');
  return withMaskedLines(context, found, proposal, texts.after);
}

/** Adds what the pattern would take from lines that the text has only as a mask has left them. */
async function withMaskedLines(
  context: Context,
  { source, candidate }: CandidateView,
  proposal: IgnoreProposal,
  text: string,
): Promise<IgnoreProposal> {
  if (source.spec.rule.masks.length === 0) return proposal;
  const known = new Set(text.split('\n'));
  const whole = (await unmaskedText(context, source, candidate.version)) ?? '';
  const cut = whole.split('\n').filter((line) => !known.has(line));
  const { passages, risks } = await context.workers.run('hiddenBy', proposal, cut.join('\n'));
  return {
    ...proposal,
    alsoHides: distinct([...proposal.alsoHides, ...passages]),
    risks: distinct([...proposal.risks, ...risks]),
  };
}

/** A pattern is matched against a line as the page has it. Null if that is not known any more. */
async function unmaskedText(context: Context, source: Source, version: string | null): Promise<string | null> {
  if (source.spec.rule.masks.length === 0) return context.store.archive.text(source.id, version);
  const reading = await reread(context, source, version, { masks: [] });
  return reading?.outcome === 'text' ? reading.text : null;
}

/** What an archived version gives under other patterns. Null if its responses are not kept. */
async function reread(
  context: Context,
  { id, spec }: Source,
  version: string | null,
  patterns: Partial<Record<NoisePattern['key'], string[]>>,
): Promise<Reading | null> {
  const { archive } = context.store;
  const responses = await archive.responses(await archive.version(id, version));
  const read = responses && (await preview(context, { ...spec, rule: { ...spec.rule, ...patterns } }, responses));
  return read?.kind === 'survey' ? read.survey.reading : null;
}

/** What a pattern would hide on a page, as that was last read. Null if no text of it is kept. */
export interface PageEffect {
  source: Source;
  hidden: Hidden | null;
}

export async function effectsOnPartner(context: Context, partner: string, noise: NoisePattern): Promise<PageEffect[]> {
  const { store, workers } = context;
  const effects: PageEffect[] = [];
  for (const source of await store.partners.sources(partner)) {
    const text = await unmaskedText(context, source, source.response?.version ?? null);
    effects.push({ source, hidden: text === null ? null : await workers.run('hiddenBy', noise, text) });
  }
  return effects;
}

/** On this source alone, or on all those of a partner. */
export async function ignoreNoise(
  context: Context,
  found: CandidateView,
  choice: NoiseChoice & { partner?: string | undefined },
  actor: Actor,
): Promise<void> {
  const { key, pattern } = await proposalFor(context, found, choice);
  const added = ({ rule }: SourceSpec): SourceChanges => ({ rule: { [key]: distinct([...rule[key], pattern]) } });
  await context.store.write(async (tx) => {
    if (choice.partner === undefined) {
      const { source } = await sourceState(tx, found.source.id);
      await editWithin(context, tx, source.id, added(editableSpec(source)), actor);
    } else {
      const { name, declared } = await partnerNamed(tx, choice.partner);
      await putPartner(context, tx, { name, declared: withChanges(declared, added(asSpec(declared))) }, actor);
    }
  });
}

function editAt(edits: Edit[], line: number): Edit {
  const edit = edits[line];
  if (!edit) throw new Refusal('invalid', 'Choose one of the changed lines.', 'line');
  return edit;
}
