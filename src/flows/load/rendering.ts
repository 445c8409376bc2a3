import type { Failure } from '../../core/outcome.js';
import type { Readable, Reading } from '../../core/reading.js';
import { INCOMPLETE_LOADS, incompleteFailure } from '../../core/rendering.js';
import type { Source } from '../../core/stored.js';
import { hasWarning, type Warning } from '../../core/warning.js';
import type { Part, Retrieved } from '../../retrieve/types.js';
import { type Blob, pack } from '../../store/packing.js';
import { seemsToNeedScripts } from '../browser-need.js';
import type { Context } from '../context.js';

/** A difference that a failed request may have made is no change, unless it lasts. A first rendering has only a warning. */
export function failureBehind({ reading, page }: Retrieved, { response, health }: Source): Failure | null {
  const differs = reading.outcome === 'unreadable' || (response?.rendered && response.version !== reading.fingerprint);
  // Once people have been warned of a request that is never made, it must not hold up every change.
  const refusedToo = response?.rendered === true && !hasWarning(response, 'requests_failed');
  const missing = page.raw.rendered?.missing;
  return differs && (health.incomplete ?? 0) < INCOMPLETE_LOADS ? incompleteFailure(missing, refusedToo) : null;
}

/** A request that newly fails, and changes nothing, is not worth a warning. */
export function warningsToKeep({ warnings = [], fingerprint }: Readable, { response }: Source): Warning[] {
  const isHarmless = response?.version === fingerprint && response.rendered && !hasWarning(response, 'requests_failed');
  return isHarmless ? warnings.filter(({ code }) => code !== 'requests_failed') : warnings;
}

/** Whether this load is the first sign that a plain load may not be enough. */
export function mayNeedBrowser(reading: Reading, { response, health, needsBrowser }: Source): boolean {
  if (needsBrowser || !seemsToNeedScripts(reading)) return false;
  return reading.outcome === 'unreadable'
    ? health.latest?.message !== reading.message
    : !hasWarning(response, 'prices_missing');
}

/** Null if the version has one already, or none can be had. */
export async function screenshotOf(
  context: Context,
  source: Source,
  page: Part,
  reading: Readable,
): Promise<Blob | null> {
  if (!page.screenshot || (await context.store.archive.version(source.id, reading.fingerprint))?.screenshotHash)
    return null;
  const picture = await page.screenshot();
  if (!picture) context.log.warn('A new version has no screenshot, since the browser could not take one');
  return picture && pack(picture);
}
