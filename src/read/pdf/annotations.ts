import { z } from 'zod';
import { plainLines } from '../text/normalise.js';
import { baselineOf, isBlank, leftOf, type PrintedLine } from './lines.js';

const optional = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined);

const annotationSchema = z.object({
  subtype: z.enum(['Widget', 'FreeText']),
  rect: z.tuple([z.number(), z.number(), z.number(), z.number()]),
  fieldName: optional(z.string()),
  alternativeText: optional(z.string()),
  fieldValue: optional(z.union([z.string(), z.array(z.string())])),
  fieldType: optional(z.string()),
  exportValue: optional(z.string()),
  buttonValue: optional(z.string()),
  options: optional(z.array(z.object({ exportValue: z.string(), displayValue: z.string() }))),
  contentsObj: optional(z.object({ str: z.string() })),
  hidden: optional(z.boolean()),
  password: optional(z.boolean()),
});

type Annotation = z.output<typeof annotationSchema>;

/**
 * The lines of a page with what is filled in on its form or typed onto it, which is not among the text that it draws.
 * A value joins the line on which it stands. One that stands alone is given with the name of its field.
 */
export function withAnnotations(lines: PrintedLine[], annotations: unknown[]): PrintedLine[] {
  const result = lines.map((line) => [...line]);
  // From the top down, since their order in the file is that in which somebody added them.
  const shown = annotations
    .flatMap((given) => annotationSchema.safeParse(given).data ?? [])
    .sort(({ rect: a }, { rect: b }) => b[1] - a[1] || a[0] - b[0]);
  for (const annotation of shown) {
    const value = plainLines(valueOf(annotation)).join(' ');
    if (value === '') continue;
    const [left, bottom, right, top] = annotation.rect;
    const line = result.find(([first]) => first && baselineOf(first) >= bottom - 1 && baselineOf(first) < top);
    const [first] = line ?? [];
    if (line && first) {
      const run = { ...first, str: ` ${value} `, width: right - left, transform: first.transform.with(4, left) };
      const next = line.findIndex((other) => !isBlank(other) && leftOf(other) > left);
      line.splice(next < 0 ? line.length : next, 0, run);
    } else {
      const label = [annotation.alternativeText, annotation.fieldName].find(Boolean);
      const str = label === undefined ? value : `${label}: ${value}`;
      result.push([{ str, width: right - left, height: top - bottom, transform: [1, 0, 0, 1, left, bottom] }]);
    }
  }
  return result;
}

function valueOf(annotation: Annotation): string {
  const { subtype, fieldType, fieldValue = [], exportValue, buttonValue, options, contentsObj } = annotation;
  if (annotation.hidden || annotation.password) return '';
  if (subtype === 'FreeText') return contentsObj?.str ?? '';
  if (fieldType === 'Btn') return fieldValue !== 'Off' && fieldValue === (exportValue ?? buttonValue) ? '☒' : '';
  const shown = (value: string): string =>
    options?.find((option) => option.exportValue === value)?.displayValue ?? value;
  return [fieldValue].flat().map(shown).join(', ');
}
