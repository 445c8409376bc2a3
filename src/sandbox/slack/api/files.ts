import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';
import { MB } from '../../../core/size.js';
import { ApiMisuse, parseOr, SlackError } from '../errors.js';
import { newId } from '../ids.js';
import { post } from '../posting.js';
import { APP } from '../state/directory.js';
import { newFile } from '../state/files.js';
import type { Workspace } from '../workspace.js';
import { threadOf } from './chat.js';
import { messageContent } from './content.js';
import { integer, json, method, type Method, name, timestamp, writableChannel } from './method.js';

const MAX_SNIPPET_BYTES = MB;
/** Slack takes 1 GB. The stand-in keeps files in memory. */
export const MAX_UPLOAD_BYTES = 100 * MB;
const MAX_FILES_IN_MESSAGE = 10;

const completed = z
  .array(z.strictObject({ id: name, title: z.string().optional(), highlight_type: name.optional() }))
  .min(1)
  .max(MAX_FILES_IN_MESSAGE);

export const fileMethods: Record<string, Method> = {
  'files.getUploadURLExternal': method(
    'files:write',
    {
      filename: name,
      length: integer.refine((length) => length > 0, 'must be above 0'),
      snippet_type: name.optional(),
      alt_txt: name.optional(),
    },
    ({ uploads, origin }, { filename, length, snippet_type }) => {
      if (snippet_type && length > MAX_SNIPPET_BYTES) throw new ApiMisuse('snippet_too_large');
      if (length > MAX_UPLOAD_BYTES) throw new SlackError('file_upload_size_restricted');
      const id = newId('F');
      uploads.set(id, { name: filename, length });
      return { file_id: id, upload_url: `${origin}/upload/${id}` };
    },
  ),

  'files.completeUploadExternal': method(
    'files:write',
    {
      files: json,
      channel_id: name.optional(),
      thread_ts: timestamp.optional(),
      initial_comment: z.string().optional(),
      blocks: json.optional(),
    },
    (workspace, args) => {
      const files = parseOr('invalid_arguments', completed, args.files).map(({ id, title }) => {
        const upload = workspace.uploads.get(id);
        if (!upload) throw new SlackError('file_not_found', `${id} is unknown, or was completed before`);
        if (!upload.bytes) throw new ApiMisuse('file_not_found', `the bytes of ${id} were never sent`);
        return newFile({ id, title, name: upload.name, user: APP.userId, bytes: upload.bytes });
      });
      if (args.thread_ts && !args.channel_id) throw new ApiMisuse('invalid_arguments', 'thread_ts needs channel_id');
      if (args.channel_id && !/^[CDG][A-Z\d]+$/.test(args.channel_id))
        throw new ApiMisuse('invalid_arguments', 'channel_id is not the id of a conversation');
      const channel = args.channel_id ? writableChannel(workspace, args.channel_id) : undefined;
      const comment = args.initial_comment
        ? { text: args.initial_comment }
        : args.blocks
          ? { blocks: args.blocks }
          : null;
      const content = comment ? messageContent(workspace, 'files.completeUploadExternal', comment) : { text: '' };

      for (const file of files) {
        workspace.uploads.delete(file.id);
        workspace.files.set(file.id, file);
      }
      if (channel) {
        workspace.checkPace('files.completeUploadExternal', channel.id);
        const share = {
          channel: channel.id,
          user: APP.userId,
          ...content,
          files,
          thread_ts: threadOf(workspace, channel, args.thread_ts),
        };
        // Sharing happens after the answer, which therefore names no message.
        setImmediate(() => post(workspace, share));
      }
      return { files: files.map(({ id, title }) => ({ id, title })) };
    },
  ),
};

async function uploadedBytes(headers: IncomingHttpHeaders, body: Buffer): Promise<Buffer> {
  const type = headers['content-type'] ?? '';
  if (!type.startsWith('multipart/form-data')) return body;
  const form = await new Response(new Uint8Array(body), { headers: { 'content-type': type } }).formData();
  const file = [...form.values()].find((part) => typeof part !== 'string');
  return Buffer.from(file ? await file.arrayBuffer() : new ArrayBuffer(0));
}

/** The POST to an `upload_url`, raw or multipart. */
export async function receiveUpload(
  { uploads }: Workspace,
  id: string,
  headers: IncomingHttpHeaders,
  body: Buffer,
): Promise<number> {
  const upload = uploads.get(id);
  if (!upload) throw new ApiMisuse('file_not_found');
  const bytes = await uploadedBytes(headers, body);
  if (bytes.length !== upload.length)
    throw new ApiMisuse('invalid_length', `${upload.length} bytes were announced and ${bytes.length} came`);
  upload.bytes = bytes;
  return bytes.length;
}
