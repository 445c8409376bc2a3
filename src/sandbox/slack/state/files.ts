import { extname } from 'node:path';
import { newId } from '../ids.js';
import { TEAM } from './directory.js';

export interface SlackFile {
  id: string;
  name: string;
  title: string;
  user: string;
  bytes: Buffer;
  /** The bytes, read as UTF-8. */
  readonly text: string;
}

/** Between `files.getUploadURLExternal` and `files.completeUploadExternal`. */
export interface Upload {
  name: string;
  length: number;
  bytes?: Buffer;
}

export function newFile({
  id = newId('F'),
  name,
  title = name,
  user,
  bytes,
}: Pick<SlackFile, 'name' | 'user' | 'bytes'> & { id?: string; title?: string }): SlackFile {
  return {
    id,
    name,
    title,
    user,
    bytes,
    get text() {
      return bytes.toString();
    },
  };
}

const MIME_TYPES: Record<string, string> = {
  csv: 'text/csv',
  diff: 'text/plain',
  jpg: 'image/jpeg',
  json: 'text/plain',
  md: 'text/plain',
  pdf: 'application/pdf',
  txt: 'text/plain',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  zip: 'application/zip',
};

/** A file as Slack describes it to an app. */
export function fileOnWire({ id, name, title, user, bytes }: SlackFile, origin: string): object {
  const filetype = extname(name).slice(1).toLowerCase();
  const address = `${origin}/files-pri/${TEAM.id}-${id}`;
  return {
    id,
    name,
    title,
    user,
    filetype,
    mimetype: MIME_TYPES[filetype] ?? 'application/octet-stream',
    size: bytes.length,
    url_private: `${address}/${encodeURIComponent(name)}`,
    url_private_download: `${address}/download/${encodeURIComponent(name)}`,
    permalink: `${origin}/files/${user}/${id}/${encodeURIComponent(name)}`,
  };
}
