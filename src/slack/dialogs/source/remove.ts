import type { ModalView } from '@slack/types';
import { z } from 'zod';
import type { Source } from '../../../core/stored.js';
import { nameOf } from '../../../core/words.js';
import { refuseInUse, removeSource } from '../../../flows/sources.js';
import { modal, section } from '../../blocks/layout.js';
import type { Handlers, Interaction } from '../../interaction/handlers.js';

export async function removeDialog({ context }: Interaction, { id, spec, progress }: Source): Promise<ModalView> {
  await refuseInUse(context, id);
  return modal(
    'Remove',
    [
      section(`Stop watching ${nameOf(spec)}? Its history and its texts are kept.`),
      progress.followUp !== null && section('The update of our data that it still awaits is dropped.'),
    ],
    { source: id },
    { label: 'Remove', handler: 'remove_source' },
  );
}

export const removeHandlers: Handlers = {
  submits: {
    async remove_source({ context, form, person }) {
      await removeSource(context, form.state(z.object({ source: z.string() })).source, person);
      return modal('Remove', [section('It is no longer watched.')]);
    },
  },
};
