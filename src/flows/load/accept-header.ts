import type { WatchKind } from '../../core/rule.js';

const HTML = 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8';

/** Anything is accepted in the end, so that a wrong type can be named instead of being a bare 406. */
export function acceptHeader(kind: WatchKind): string {
  if (kind === 'text' || kind === 'markup') return HTML;
  return kind === 'pdf' || kind === 'json' ? `application/${kind},*/*;q=0.8` : '*/*';
}
