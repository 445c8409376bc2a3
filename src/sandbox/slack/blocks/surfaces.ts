import { z } from 'zod';
import { ApiMisuse, parseOr } from '../errors.js';
import { type Block, blockList, controlsIn } from './blocks.js';
import { characters, plainText } from './composition.js';
import { LIMITS } from './limits.js';

const outsideModals = (max: number): z.ZodType<Block[]> =>
  blockList(max).refine(
    (blocks) => !controlsIn(blocks).some(({ element }) => element.type === 'file_input'),
    'only a modal may hold a file_input',
  );

const messageBlocks = outsideModals(LIMITS.messageBlocks);

export function parseMessageBlocks(value: unknown): Block[] {
  if (!Array.isArray(value)) throw new ApiMisuse('invalid_blocks_format', 'blocks must be a JSON array');
  const blocks = parseOr('invalid_blocks', messageBlocks, value);
  const { length } = JSON.stringify(value);
  if (length > LIMITS.messageBlocksJson) throw new ApiMisuse('msg_blocks_too_long', `${length} characters of JSON`);
  return blocks;
}

const common = {
  private_metadata: characters(LIMITS.privateMetadata, 0).default(''),
  callback_id: characters(LIMITS.id, 0).default(''),
};

const view = z
  .discriminatedUnion('type', [
    z.strictObject({ type: z.literal('home'), ...common, blocks: outsideModals(LIMITS.viewBlocks) }),
    z
      .strictObject({
        type: z.literal('modal'),
        ...common,
        blocks: blockList(LIMITS.viewBlocks),
        title: plainText(LIMITS.viewTitle),
        submit: plainText(LIMITS.viewTitle).optional(),
        close: plainText(LIMITS.viewTitle).optional(),
        clear_on_close: z.boolean().default(false),
      })
      .refine(
        ({ blocks, submit }) => submit ?? blocks.every(({ type }) => type !== 'input'),
        'inputs need a submit button',
      ),
  ])
  .refine(
    ({ blocks }) =>
      controlsIn(blocks).filter(({ element }) => 'focus_on_load' in element && element.focus_on_load).length <= 1,
    'only one element may have focus_on_load',
  );
export type ViewContent = z.infer<typeof view>;

export function parseView(value: unknown, type: ViewContent['type']): ViewContent {
  const content = parseOr('invalid_arguments', view, value);
  if (content.type !== type) throw new ApiMisuse('invalid_arguments', `the view must be of type ${type}`);
  const bytes = Buffer.byteLength(JSON.stringify(value));
  if (bytes > LIMITS.viewBytes) throw new ApiMisuse('view_too_large', `${bytes} bytes`);
  return content;
}
