import type { Raw, Reading } from '../core/reading.js';
import type { Rule, WatchKind } from '../core/rule.js';
import { ContentArea } from './area/content-area.js';
import { decodeMarkup } from './decode.js';
import { formatOf, formats } from './formats.js';
import { textOf } from './html/lines.js';
import { parsePage } from './html/page.js';
import { read } from './read.js';
import { type LeftOut, leftOutOf } from './survey/left-out.js';
import { type Proposal, propose } from './survey/proposal.js';
import { type Region, regionsOf } from './survey/regions.js';

export type { LeftOut, Proposal, Region };

export interface Survey {
  reading: Reading;
  /** The kind that fits the response, whatever the rule says. */
  kind: WatchKind;
  /** What the automatic content area dropped; empty where the rule selects. */
  leftOut: LeftOut[];
  /** Parts of the page that can be watched by themselves; empty if it has only one. */
  regions: Region[];
  proposed: Proposal;
}

export function kindOf(raw: Raw): WatchKind {
  return formats[formatOf(raw)].kind;
}

/** A reading, with all that helps a person to settle on a rule. */
export async function survey(raw: Raw, rule: Rule, language?: string): Promise<Survey> {
  const reading = await read(raw, rule, language);
  const kind = kindOf(raw);
  const isParsed = reading.outcome === 'text' || !['too_complex', 'malformed'].includes(reading.reason);
  const fitting = rule.watch === 'auto' ? { ...rule, watch: kind } : rule;
  if (fitting.watch !== 'text' || formatOf(raw) !== 'html' || !isParsed) {
    const title = reading.outcome === 'text' ? reading.title : null;
    const proposed = propose(reading, fitting, { title, heading: null, url: raw.url });
    return { reading, kind, leftOut: [], regions: [], proposed };
  }
  const page = parsePage(decodeMarkup(raw), raw.url);
  const area = new ContentArea(page.body);
  const heading = (area.outline.title && textOf(area.outline.title)) || null;
  return {
    reading,
    kind,
    leftOut: rule.select.length === 0 ? leftOutOf(area) : [],
    regions: await regionsOf(page, area),
    proposed: propose(reading, fitting, { title: page.title, heading, url: raw.url }),
  };
}
