import pLimit from 'p-limit';
import type { Raw, Reading } from '../core/reading.js';
import { NEEDS_BROWSER } from '../core/rendering.js';
import type { Source } from '../core/stored.js';
import { hasWarning } from '../core/warning.js';
import { formatOf } from '../read/formats.js';
import { isEmptyShell } from '../read/wrong-page/kinds.js';
import { retrieve } from '../retrieve/retrieve.js';
import type { Target } from '../retrieve/types.js';
import type { Context } from './context.js';
import { preview, type Preview, type Tools } from './preview.js';
import { saveStates } from './state/save.js';
import { sourceState } from './state/source-state.js';
import { orElse } from './within-limits.js';

/** Each holds its response in memory until its turn. */
const MOST_WAITING = 200;

/** A plain response, and what was read of it. */
export interface PlainPage {
  raw: Raw;
  reading: Reading;
}

export function seemsToNeedScripts(reading: Reading): boolean {
  return reading.outcome === 'unreadable' ? isEmptyShell(reading) : hasWarning(reading, 'prices_missing');
}

/** The page as `previewWith` shows it in the browser, if there is one and it shows more than the plain preview. */
export async function betterInBrowser<Spec extends Target>(
  tools: Tools,
  spec: Spec,
  plain: Preview,
  previewWith: (spec: Spec) => Promise<Preview>,
): Promise<(Preview & { kind: 'survey' }) | null> {
  if (plain.kind !== 'survey' || !canRender(tools, spec, plain.responses.page)) return null;
  const rendered = await previewWith({ ...spec, rule: { ...spec.rule, render: true } });
  if (rendered.kind !== 'survey') return null;
  return (await showsMore(tools, rendered.survey.reading, plain.survey.reading, spec)) ? rendered : null;
}

/** The plain preview, or the browser's with the warning `needs_browser`. The site is asked for the page once. */
export async function previewBothWays(tools: Tools, target: Target): Promise<Preview> {
  const plain = await preview(tools, target);
  if (plain.kind !== 'survey') return plain;
  const better = await betterInBrowser(tools, target, plain, (rendering) => preview(tools, rendering, plain.responses));
  if (better?.survey.reading.outcome !== 'text') return plain;
  const { reading } = better.survey;
  const warnings = [NEEDS_BROWSER, ...(reading.warnings ?? [])];
  return { ...better, survey: { ...better.survey, reading: { ...reading, warnings } } };
}

/** Finds out, one page at a time and beside the runs, whether sources that seem to lack something need a browser. */
export class BrowserProbes {
  private static readonly inTurn = pLimit(1);
  private readonly started: Promise<void>[] = [];

  constructor(
    private readonly context: Context,
    private readonly signal: AbortSignal | undefined,
  ) {}

  start(source: Source, page: PlainPage): void {
    const { inTurn } = BrowserProbes;
    if (!canRender(this.context, source.spec, page.raw) || inTurn.pendingCount >= MOST_WAITING) return;
    this.started.push(
      inTurn(() => this.probe(source, page)).catch((error: unknown) =>
        this.context.log.warn({ err: error, source: source.id }, 'It is not known whether a page needs a browser'),
      ),
    );
  }

  async finished(): Promise<void> {
    await Promise.all(this.started);
  }

  private async probe({ id, spec }: Source, { raw, reading }: PlainPage): Promise<void> {
    const { context, signal } = this;
    const target = { ...spec, rule: { ...spec.rule, render: true, follow: undefined } };
    const rendered = await retrieve(context, target, { atHand: { page: raw, documents: new Map() }, signal });
    if (rendered.kind !== 'read' || !(await showsMore(context, rendered.reading, reading, spec))) return;
    await context.store.write(async (tx) => {
      const state = await sourceState(tx, id, { evenRemoved: true });
      if (state.source.spec.url !== spec.url || state.source.spec.rule.render) return;
      state.update({ needsBrowser: true });
      await saveStates(tx, [state], context.clock.now());
    });
  }
}

function canRender({ browser }: Tools, { rule }: Target, raw: Raw): boolean {
  return browser.capacity > 0 && !rule.render && ['text', 'auto'].includes(rule.watch) && formatOf(raw) === 'html';
}

function showsMore({ workers }: Tools, rendered: Reading, plain: Reading, { language }: Target): Promise<boolean> {
  return orElse(workers.run('showsMore', rendered, plain, language), () => false);
}
