import type { z } from 'zod';
import type { Attached } from '../files.js';
import { type Entry, valueOf, type View } from './payloads.js';

/** What somebody has entered in a dialog, by the names of its inputs, and what the dialog remembers. */
export class Form {
  constructor(private readonly view: View | undefined) {}

  has(name: string): boolean {
    return this.entry(name) !== undefined;
  }

  /** Undefined if it is empty. */
  text(name: string): string | undefined {
    const text = valueOf(this.entry(name) ?? {})?.trim();
    return text === '' ? undefined : text;
  }

  choices(name: string): string[] {
    return this.entry(name)?.selected_options?.map(({ value }) => value) ?? [];
  }

  file(name: string): Attached | undefined {
    return this.entry(name)?.files?.[0];
  }

  state<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    const remembered = this.view?.private_metadata ?? '';
    return schema.parse(remembered === '' ? {} : JSON.parse(remembered));
  }

  get names(): string[] {
    return Object.keys(this.view?.state?.values ?? {});
  }

  private entry(name: string): Entry | undefined {
    return Object.values(this.view?.state?.values[name] ?? {})[0];
  }
}
