import { z } from 'zod';
import { openTools } from '../../app.js';
import { failuresInWords } from '../../core/document-words.js';
import { hasCopy, hasFailed, type LinkedDocument } from '../../core/documents.js';
import type { Failure } from '../../core/outcome.js';
import type { Reading } from '../../core/reading.js';
import { urlSchema } from '../../core/source.js';
import { validate } from '../../core/validate.js';
import { counted } from '../../core/words.js';
import { previewBothWays } from '../../flows/browser-need.js';
import { preview as previewOf } from '../../flows/preview.js';
import { validateReading } from '../../flows/validate-source.js';
import { warningsJson } from '../../present/json.js';
import type { Survey } from '../../read/preview.js';
import type { Output } from '../output.js';
import type { RuleFlags } from '../rule-flags.js';
import { ruleKeysFrom } from '../rule-input.js';
import type { Session } from '../session.js';

export async function preview(
  session: Session,
  address: string,
  flags: RuleFlags & { language?: string },
): Promise<void> {
  const { url } = validate(z.object({ url: urlSchema }), { url: address });
  const keys = await ruleKeysFrom(flags);
  const target = { url, ...(await validateReading(keys, flags.language)) };
  const tools = openTools(await session.config(), session.surroundings);
  const result = await (keys.render === undefined ? previewBothWays : previewOf)(tools, target).finally(() =>
    tools.close(),
  );

  if (result.kind === 'survey') print(session.output, url, result.survey, result.documents);
  else printFailure(session.output, url, result.failure);
}

function printFailure(output: Output, url: string, { outcome, reason, message }: Failure): void {
  output.row(
    { url, outcome, reason, message, fingerprint: null, text: null, warnings: [] },
    `${outcome} (${reason}). ${message}`,
  );
}

function print(output: Output, url: string, { reading, ...survey }: Survey, documents: LinkedDocument[]): void {
  const { leftOut, regions, proposed } = survey;
  const warnings = warningsJson((reading.outcome === 'text' && reading.warnings) || []);
  const failed = failuresInWords(documents.filter(hasFailed));
  const remarks = [
    verdictOn(reading),
    ...documents.filter(hasCopy).map(({ words, address }) => `With the document “${words}”: ${address}`),
    ...(failed === null ? [] : [failed]),
    ...warnings.map(({ message }) => `Warning: ${message}`),
    ...leftOut.map(
      ({ what, characters, opening }) => `Left out: ${what}, ${counted(characters, 'character')}: ${opening}`,
    ),
    ...regions.map(({ heading, select }) => `To watch only “${heading}”: --select ${JSON.stringify(select)}`),
    ...(warnings.some(({ code }) => code === 'needs_browser') ? ['Proposed: --render, as it was read here'] : []),
    ...(proposed.anchor === null ? [] : [`Proposed: --anchor ${JSON.stringify(proposed.anchor)}`]),
    ...(proposed.minLength === undefined ? [] : [`Proposed: --min-length ${proposed.minLength}`]),
    ...Object.entries(reading.outcome === 'text' ? reading.fields : {}).map(
      ([name, field]) => `Field ${name}: ${field.state === 'found' ? field.value : field.state}`,
    ),
  ];
  output.row(
    {
      url,
      reason: null,
      message: null,
      fingerprint: null,
      ...reading,
      ...(failed !== null && { outcome: 'unreadable', reason: 'part', message: failed }),
      places: undefined,
      links: undefined,
      documents: documents.map(documentJson),
      warnings,
      ...survey,
    },
    `${reading.text}\n\n--\n${remarks.join('\n')}`,
  );
}

function verdictOn(reading: Reading): string {
  if (reading.outcome === 'unreadable') return `unreadable (${reading.reason}). ${reading.message}`;
  return `${counted(reading.text.length, 'character')} would be watched. Fingerprint: ${reading.fingerprint}`;
}

function documentJson({ address, words, copy, failure }: LinkedDocument): object {
  return { url: address, words, read: copy !== undefined, message: failure?.message ?? null };
}
