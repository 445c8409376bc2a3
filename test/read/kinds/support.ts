import { ruleSchema } from '../../../src/core/rule.js';
import { read } from '../../../src/read/read.js';

export const readAs = (keys, body, contentType: string | null = null, language?: string) =>
  read(
    { body: Buffer.from(body), contentType, url: 'https://agency.example/docs/index' },
    ruleSchema.parse(keys),
    language,
  );

export const failure = (reason, message = /./) => ({
  outcome: 'unreadable',
  reason,
  message: { asymmetricMatch: (text) => message.test(text) },
});

export const CHALLENGE =
  '<!doctype html><title>Just a moment...</title><h1>Verify you are human</h1><ul><li><a href="/help">Help</a></ul>';
export const NOT_FOUND = '<!doctype html><title>Agency</title><h1>Page not found</h1>';
