import type { Failure } from '../core/outcome.js';
import { MB } from '../core/size.js';

const failure = (message: string): Failure => ({ outcome: 'error', reason: 'browser', message });

/** For everybody but the one who is running it. */
export const RUN_DOCTOR = ' Ask whoever runs Smallprint to run “smallprint doctor”.';

/** Every way in which a rendering can fail, worded for an editor. */
export const failures = {
  noBrowser: () =>
    failure(
      'This page is read in a browser, and none was found. Ask whoever runs Smallprint to install Chromium, or to set SMALLPRINT_BROWSER.',
    ),
  cannotStart: (cause: string) => failure(`The browser did not start: ${cause}.${RUN_DOCTOR}`),
  unsealed: (flags: string[]) =>
    failure(
      `The browser could reach the network by itself, so it was not used. Whoever runs Smallprint must start it with: ${flags.join(' ')}`,
    ),
  inUse: () => failure('Another program was using the browser, so the page was not read. That usually passes.'),
  crashed: () => failure('The browser crashed or was stopped while it showed the page. Smallprint will try again.'),
  busy: () => failure('The page kept the browser too busy to be read in time. If this lasts, check it by hand.'),
  unfinished: () => failure('The page was still waiting for a script when its time was up. That usually passes.'),
  outOfMemory: (limit: number) =>
    failure(`The page took more than ${limit / MB} MB of the browser’s memory. If this lasts, check it by hand.`),
  tooLarge: (limit: number) =>
    failure(`The page’s scripts made it larger than the limit of ${limit / MB} MB. Check it by hand.`),
} satisfies Record<string, (...details: never[]) => Failure>;

/** Carries a failure up from the depths of a rendering. It never leaves the browser. */
export class RenderingFailed extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}
