import { z } from 'zod';
import { clip } from '../core/words.js';
import type { Destination } from './delivery/message-finder.js';
import { slackError } from './slack-error.js';
import { TRANSFER_TIMEOUT, type Workspace } from './workspace.js';

const MAX_SNIPPET_BYTES = 1_000_000;

export interface Upload {
  filename: string;
  title: string;
  content: Uint8Array | string;
  /** Lets Slack show it in place, coloured. */
  snippet?: 'diff' | 'text';
}

/** Shares files as one message. Nobody sees them before the last step, ahead of which `aboutToShare` is called. */
export async function share(
  { client, fetch, posts }: Workspace,
  place: Destination,
  uploads: Upload[],
  aboutToShare?: (ids: string[]) => Promise<void>,
): Promise<void> {
  const files: { id: string; title: string }[] = [];
  for (const { filename, title, content, snippet } of uploads) {
    const body = Buffer.from(content);
    const plain = { filename, length: body.length };
    const slot = await client.files
      .getUploadURLExternal({ ...plain, ...(snippet && body.length <= MAX_SNIPPET_BYTES && { snippet_type: snippet }) })
      .catch((error: unknown) => {
        if (slackError(error) !== 'unknown_snippet_type') throw error;
        return client.files.getUploadURLExternal(plain);
      });
    const { upload_url, file_id } = z.object({ upload_url: z.url(), file_id: z.string() }).parse(slot);
    const answer = await fetch(upload_url, { method: 'POST', body, signal: AbortSignal.timeout(TRANSFER_TIMEOUT) });
    await answer.body?.cancel();
    if (!answer.ok) throw new Error(`the upload was answered with status ${answer.status}`);
    files.push({ id: file_id, title: clip(title, 150) });
  }
  const [first, ...others] = files;
  if (!first) return;
  const { channel: channel_id, thread: thread_ts } = place;
  await posts.run(channel_id, async () => {
    await aboutToShare?.(files.map(({ id }) => id));
    await client.files.completeUploadExternal({
      files: [first, ...others],
      ...(thread_ts === undefined ? { channel_id } : { channel_id, thread_ts }),
    });
  });
}

/** To a person's direct messages. */
export async function sendPrivately(workspace: Workspace, user: string, uploads: Upload[]): Promise<void> {
  await share(workspace, { channel: await workspace.channelFor(user), thread: undefined }, uploads);
}
