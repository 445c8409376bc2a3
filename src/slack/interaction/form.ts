import type { ModalView } from '@slack/types';
import { z } from 'zod';
import type { Attached } from '../download.js';
import { type Entry, valueOf, type View } from './payloads.js';

/** An input's block id is its name, a colon, and what tells one drawing of it from another. */
const DRAWING = /:[^:]*$/;

/** How the names of the inputs start that ask which others to clear. */
export const CLEARING = 'clearing.';

export const nameOfInput = ({ block_id = '' }: { block_id?: string }): string => block_id.replace(DRAWING, '');

const rememberedSchema = z.looseObject({
  /** It is as it was opened, and was never updated. */
  opened: z.boolean().optional(),
  /** The inputs that were changed in earlier drawings. */
  touched: z.array(z.string()).optional(),
  /** The inputs of which the person was asked whether to clear them. */
  asked: z.array(z.string()).optional(),
});

type Input = View['blocks'][number];

/**
 * What somebody has entered in a dialog, by the names of its inputs, and what the dialog remembers.
 * After an update, Slack may report an input that nobody touched as empty, or not at all. It then keeps its value here.
 */
export class Form {
  readonly remembered: z.output<typeof rememberedSchema>;
  /** Those that are on show. Slack may also report values of earlier drawings. */
  private readonly inputs: Map<string, Input>;
  private readonly toClear: string[];

  /** `actedOn` is the block whose change Slack is telling of. */
  constructor(
    private readonly view: View | undefined,
    private readonly actedOn?: string,
  ) {
    const metadata = view?.private_metadata ?? '';
    this.remembered = rememberedSchema.parse(view?.type === 'modal' && metadata !== '' ? JSON.parse(metadata) : {});
    const inputs = view?.blocks.filter(({ type }) => type === 'input') ?? [];
    const questions = inputs.filter(({ block_id }) => block_id.startsWith(CLEARING));
    this.inputs = new Map(inputs.filter((each) => !questions.includes(each)).map((each) => [nameOfInput(each), each]));
    this.toClear = questions.flatMap((question) => optionsIn(this.reported(question) ?? {}));
  }

  get names(): string[] {
    return [...this.inputs.keys()];
  }

  has(name: string): boolean {
    return this.inputs.has(name);
  }

  blockId(name: string | undefined): string | undefined {
    return this.inputs.get(name ?? '')?.block_id;
  }

  /** Undefined if it is empty. */
  text(name: string): string | undefined {
    const text = valueOf(this.entry(name))?.trim();
    return text === '' ? undefined : text;
  }

  choices(name: string): string[] {
    return optionsIn(this.entry(name));
  }

  file(name: string): Attached | undefined {
    return this.entry(name).files?.[0];
  }

  state<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    return schema.parse(this.remembered);
  }

  /** Whether the person has changed it, in this drawing or in one that the dialog remembers as `touched`. */
  isChanged(name: string): boolean {
    const input = this.inputs.get(name);
    if (!input) return false;
    return this.remembered.touched?.includes(name) === true || contentOf(this.entry(name)) !== contentOf(input.initial);
  }

  get changed(): string[] {
    return this.names.filter((name) => this.isChanged(name));
  }

  /** All the text that was typed in, as against what the dialog came with. */
  get typed(): string[] {
    return this.changed.map((name) => this.entry(name).value?.trim() ?? '').filter((text) => text !== '');
  }

  /** The optional inputs that came back empty, of which only the person can say whether they were emptied. */
  get doubtful(): string[] {
    return [...this.inputs].filter(([, input]) => input.optional && this.mayBeUntouched(input)).map(([name]) => name);
  }

  /**
   * Gives a redraw the ids of the inputs on show, so that Slack keeps whatever is entered while it is on its way. Inputs
   * that it adds get ids that a second redraw would give them too.
   */
  keptIn(view: ModalView): ModalView {
    const drawing = DRAWING.exec(this.blockId(this.names[0]) ?? '')?.[0] ?? '';
    const blocks = view.blocks.map((block) => {
      if (block.type !== 'input') return block;
      const name = nameOfInput(block);
      return { ...block, block_id: this.blockId(name) ?? name + drawing };
    });
    return { ...view, blocks };
  }

  entry(name: string): Entry {
    const input = this.inputs.get(name);
    if (!input) return {};
    const entry = this.mayBeUntouched(input) ? input.initial : (this.reported(input) ?? input.initial);
    return this.toClear.includes(name) && contentOf(entry) === contentOf(input.initial) ? {} : entry;
  }

  private mayBeUntouched(input: Input): boolean {
    const reported = this.reported(input);
    const cameBackEmpty = reported !== undefined && contentOf(reported) === '' && contentOf(input.initial) !== '';
    // Where Slack leaves out what was not touched, an input that it reports was.
    const leavesOut = [...this.inputs.values()].some((other) => this.reported(other) === undefined);
    return cameBackEmpty && this.remembered.opened !== true && !leavesOut && input.block_id !== this.actedOn;
  }

  private reported({ block_id }: Input): Entry | undefined {
    return Object.values(this.view?.state?.values[block_id] ?? {})[0];
  }
}

function optionsIn(entry: Entry): string[] {
  return entry.selected_options?.map(({ value }) => value) ?? [];
}

function contentOf(entry: Entry): string {
  return [valueOf(entry)?.trim(), ...optionsIn(entry), ...(entry.files ?? []).map(({ name }) => name)]
    .join('\n')
    .trim();
}
