import { fingerprint } from '../../core/fingerprint.js';
import type { Format } from '../../core/format.js';
import type { Raw, Reading } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { decodeMarkup } from '../decode.js';
import type { Opened } from '../fields.js';
import { parsePage } from '../html/page.js';
import { minLengthOf } from '../text/finish.js';
import { orUnreadable, unreadable } from '../unreadable.js';
import { unlessWrongMarkup } from '../wrong-page/markup.js';

/** Any format will do, but an error page in place of a file is not a new version of it. */
export async function readBytes(raw: Raw, format: Format, rule: Rule): Promise<Opened> {
  const reading = describe(raw, rule);
  if (format !== 'html') return { reading };
  const page = await orUnreadable(() => parsePage(decodeMarkup(raw), raw.url));
  return { reading: 'outcome' in page ? reading : unlessWrongMarkup(reading, rule, page) };
}

function describe({ body, contentType }: Raw, rule: Rule): Reading {
  const hash = fingerprint(body);
  const [type = 'unknown'] = /^[\w.+-]{1,100}\/[\w.+-]{1,100}/.exec(contentType?.trim().toLowerCase() ?? '') ?? [];
  const text = `Type: ${type}\nSize: ${body.length.toLocaleString('en')} bytes\nSHA-256: ${hash}`;
  const least = minLengthOf(rule);
  if (body.length >= least) return { outcome: 'text', text, fingerprint: hash, title: null, fields: {} };
  const message = `The file has ${body.length} bytes, and the rule expects at least ${least}. If that is the whole file, lower minLength.`;
  return unreadable('too_short', message, text);
}
