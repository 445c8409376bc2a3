import { fingerprint } from '../../core/fingerprint.js';
import type { Raw, Reading } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { minLengthOf } from '../min-length.js';
import { unreadable } from '../unreadable.js';

export function readBytes({ body, contentType }: Raw, rule: Rule): Reading {
  const hash = fingerprint(body);
  const [type = 'unknown'] = /^[\w.+-]{1,100}\/[\w.+-]{1,100}/.exec(contentType?.trim().toLowerCase() ?? '') ?? [];
  const text = `Type: ${type}\nSize: ${body.length.toLocaleString('en')} bytes\nSHA-256: ${hash}`;
  const least = minLengthOf(rule);
  if (body.length >= least) return { outcome: 'text', text, fingerprint: hash, title: null, fields: {} };
  const message = `The file has ${body.length} bytes, and the rule expects at least ${least}. If that is the whole file, lower minLength.`;
  return unreadable('too_short', message, text);
}
