import type { Reading } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { unreadable } from '../unreadable.js';
import { summariseText } from '../wrong-page/page-summary.js';
import { unlessWrongPage } from '../wrong-page/index.js';
import { finish } from './finish.js';
import { plainLines } from './normalise.js';

export async function readPlain(source: string, url: string | null, rule: Rule): Promise<Reading> {
  const lines = plainLines(source);
  const selector = rule.select[0] ?? rule.expect[0]?.select;
  const reading =
    selector === undefined
      ? await finish(lines, rule)
      : unreadable(
          'no_match',
          `The address gives plain text, in which “${selector}” cannot match. If that is the right document, use from and to instead.`,
          lines.join('\n'),
        );
  return unlessWrongPage(reading, rule, () => summariseText(lines, source, url));
}
