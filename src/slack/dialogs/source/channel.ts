import type { SourceChanges } from '../../../core/declared.js';
import { Refusal } from '../../../core/refusal.js';
import { checkChannel } from '../../doctor/checks.js';
import type { Workspace } from '../../workspace.js';

/** Cards for a channel that refuses the bot would wait unseen. */
export async function refuseClosedChannel(workspace: Workspace, { channel }: SourceChanges): Promise<void> {
  if (typeof channel !== 'string') return;
  const { result, message, fix } = await checkChannel(workspace, channel);
  if (result === 'failed') throw new Refusal('invalid', [message, fix].join(' '), 'channel');
}
