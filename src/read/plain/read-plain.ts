import type { Raw } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { decodeText } from '../decode.js';
import type { Opened } from '../fields.js';
import { finishUnstructured } from '../text/finish.js';
import { plainLines } from '../text/normalise.js';
import { unlessWrongPage } from '../wrong-page/index.js';
import { summariseText } from '../wrong-page/page-summary.js';

export async function readPlain({ body, contentType, url }: Raw, rule: Rule): Promise<Opened> {
  const source = decodeText(body, contentType);
  const lines = plainLines(source);
  const reading = await finishUnstructured('plain', lines, rule);
  return { reading: unlessWrongPage(reading, rule, () => summariseText(lines, source, url)) };
}
