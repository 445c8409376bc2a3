// Our page has no rule that could ask for the browser, so each load works out whether it needs one.
import type { OurPage } from '../core/assessment.js';
import { withoutAdviceForSources } from '../core/claim-words.js';
import type { Statement } from '../core/figure.js';
import type { Raw } from '../core/reading.js';
import { incompleteFailure } from '../core/rendering.js';
import { ruleSchema } from '../core/rule.js';
import type { Instant } from '../core/time.js';
import { retrieve } from '../retrieve/retrieve.js';
import type { Options, Retrieval } from '../retrieve/types.js';
import { type Blob, pack } from '../store/packing.js';
import { seemsToNeedScripts } from './browser-need.js';
import type { Context } from './context.js';
import { orElse } from './within-limits.js';

const MOST_STATEMENTS = 20_000;

/** A teaser of two lines is a page too. */
const RULE = ruleSchema.parse({ minLength: 20 });
const RENDERING = { ...RULE, render: true };

export type OurPageReading = { text: Blob; statements: Statement[] } | { failure: string; retryAt: Instant | null };

/** What the page states, by a plain load or in the browser if that shows more figures. Null if it must wait. */
export async function readOurPage(
  context: Context,
  { url, textHash, statements }: OurPage,
  options: Omit<Options, 'previous'>,
): Promise<OurPageReading | null> {
  const retrieved = await retrieve(context, { url, rule: RULE }, options);
  const plain = await readingOf(context, retrieved);
  if (retrieved.kind !== 'read' || plain === null) return plain;

  // Figures that a script brought must not pass for mended because the browser is gone or failing.
  const hadScripted = statements.some(({ scripted }) => scripted);
  const hasBrowser = context.browser.capacity > 0;
  const needsBrowser = hadScripted || (hasBrowser && seemsToNeedScripts(retrieved.reading));
  const isNew = 'text' in plain && plain.text.hash !== textHash;
  if (!needsBrowser && !(hasBrowser && isNew && mayShowMore(retrieved.page.raw))) return plain;

  const atHand = { page: retrieved.page.raw, documents: new Map() };
  const shown = await readingOf(context, await retrieve(context, { url, rule: RENDERING }, { ...options, atHand }));
  if (shown === null) return null;
  if ('failure' in shown) return needsBrowser ? shown : plain;

  const known = new Set('text' in plain ? plain.statements.map(keyOf) : []);
  const marked = shown.statements.map((one): Statement => (known.has(keyOf(one)) ? one : { ...one, scripted: true }));
  return 'failure' in plain || marked.some(isScriptedTerm) ? { ...shown, statements: marked } : plain;
}

function mayShowMore({ body }: Raw): boolean {
  return /<(?:script|iframe)\b/i.test(Buffer.from(body).toString('latin1'));
}

function keyOf({ figure }: Statement): string {
  return `${figure.kind} ${figure.values.join()}`;
}

/** A date or a time that a script adds is most often a clock. */
function isScriptedTerm({ scripted, figure: { kind } }: Statement): boolean {
  return scripted === true && kind !== 'date' && kind !== 'time';
}

async function readingOf({ workers }: Context, retrieved: Retrieval): Promise<OurPageReading | null> {
  if (retrieved.kind === 'unfinished') return null;
  if (retrieved.kind === 'failure')
    return { failure: withoutAdviceForSources(retrieved.failure.message), retryAt: retrieved.retryAt };
  const { reading, page } = retrieved;
  const incomplete = incompleteFailure(page.raw.rendered?.missing);
  if (incomplete) return { failure: incomplete.message, retryAt: null };
  if (reading.outcome === 'unreadable') return { failure: withoutAdviceForSources(reading.message), retryAt: null };

  const statements = await orElse(workers.run('statementsIn', reading.text), () => null);
  if (statements === null || statements.length > MOST_STATEMENTS)
    return { failure: `It states more than ${MOST_STATEMENTS.toLocaleString('en')} figures.`, retryAt: null };
  return { text: await pack(reading.text), statements };
}
