import type { InputBlock, KnownBlock, ModalView } from '@slack/types';
import { chunks } from '../../core/lists.js';
import { input, newBlockId } from '../blocks/inputs.js';
import { modal, option, small } from '../blocks/layout.js';
import { CLEARING, type Form, nameOfInput } from './form.js';
import { asInitial, type View } from './payloads.js';

const MOST_CHECKBOXES = 10;

/** The dialog as it was filled in, with the values that came back empty restored, and a question which of them to clear. */
export function confirmClearing(view: View, form: Form): ModalView {
  const doubtful = form.doubtful;
  const blocks = view.blocks.filter(({ block_id }) => !block_id.startsWith(CLEARING)).map(({ drawn }) => drawn);
  const restored = blocks.map((block): KnownBlock => {
    if (block.type !== 'input') return block;
    const name = nameOfInput(block);
    const element = Object.entries(block.element).filter(([key]) => !key.startsWith('initial_'));
    return {
      ...block,
      ...(doubtful.includes(name) && { block_id: newBlockId(name) }),
      element: { ...Object.fromEntries(element), ...asInitial(form.entry(name)) } as InputBlock['element'],
    };
  });
  const hasMore = blocks.some(({ type }) => type === 'rich_text');
  const options = blocks.flatMap((block) =>
    block.type === 'input' && doubtful.includes(nameOfInput(block)) ? option(block.label.text, nameOfInput(block)) : [],
  );
  const questions = chunks(options, MOST_CHECKBOXES).map((some, n) =>
    input(
      `${CLEARING}${n}`,
      n === 0 ? 'Nothing is saved yet. Which of these did you mean to clear?' : 'And which of these?',
      { type: 'checkboxes', options: some },
      { optional: true, hint: 'They came back empty. Those that you do not tick are kept.' },
    ),
  );
  return modal(
    view.title?.text ?? '',
    [...questions, hasMore && small('Any preview below is from before your edits.'), ...restored],
    { ...form.remembered, touched: form.changed, asked: doubtful },
    { label: view.submit?.text ?? '', handler: view.callback_id ?? '' },
  );
}
