import type { z } from 'zod';
import type { Attached } from '../files.js';
import { type Entry, valueOf, type View } from './payloads.js';

/** What somebody has entered in a dialog, by the names of its inputs, and what the dialog remembers. */
export class Form {
  /** Of the inputs that are on show. Slack may also report values of earlier drawings. */
  private readonly blockIds: Map<string, string>;

  constructor(private readonly view: View | undefined) {
    const inputs = view?.blocks.filter(({ type }) => type === 'input') ?? [];
    this.blockIds = new Map(inputs.map(({ block_id }) => [block_id.replace(/:[^:]*$/, ''), block_id]));
  }

  get names(): string[] {
    return [...this.blockIds.keys()];
  }

  has(name: string): boolean {
    return this.blockIds.has(name);
  }

  blockId(name: string | undefined): string | undefined {
    return this.blockIds.get(name ?? '');
  }

  /** Undefined if it is empty. */
  text(name: string): string | undefined {
    const text = valueOf(this.entry(name))?.trim();
    return text === '' ? undefined : text;
  }

  choices(name: string): string[] {
    return this.entry(name).selected_options?.map(({ value }) => value) ?? [];
  }

  file(name: string): Attached | undefined {
    return this.entry(name).files?.[0];
  }

  state<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    const remembered = this.view?.private_metadata ?? '';
    return schema.parse(remembered === '' ? {} : JSON.parse(remembered));
  }

  private entry(name: string): Entry {
    return Object.values(this.view?.state?.values[this.blockId(name) ?? ''] ?? {})[0] ?? {};
  }
}
