import { posix } from 'node:path';
import type { Raw } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { bufferOf, decodeTextFile } from '../decode.js';
import { UnusableFile } from '../files/rejected.js';
import { Archive } from '../files/zip.js';
import { linkTarget } from '../html/links.js';
import { isEncryptedOfficeFile } from '../sample.js';
import { normaliseLine } from '../text/normalise.js';
import { CannotRead } from '../unreadable.js';
import { elementsNamed, walkPart } from './xml.js';

const OR_AS_BYTES = 'or watch it as “bytes” to hear when the file changes.';

interface Relationship {
  /** The last word of its type, such as `styles`. */
  type: string;
  target: string;
}

/** One part of a Word or Excel file, with its links to other parts and to the web. */
export class Part {
  private constructor(
    private readonly archive: Archive,
    private readonly path: string,
    private readonly relationships: Map<string, Relationship>,
  ) {}

  /** The empty path is that of the file as a whole. */
  static async at(archive: Archive, path: string): Promise<Part> {
    const bytes = await archive.read(posix.join(posix.dirname(path), '_rels', `${posix.basename(path)}.rels`));
    const elements = bytes === null ? [] : elementsNamed(decodeTextFile(bytes), 'Relationship');
    const entries = elements.map(({ Id = '', Type = '', Target = '' }): [string, Relationship] => [
      Id,
      { type: posix.basename(Type), target: Target },
    ]);
    return new Part(archive, path, new Map(entries));
  }

  async bytes(): Promise<Buffer> {
    const bytes = await this.archive.read(this.path);
    if (bytes === null) throw new UnusableFile('malformed', 'The file is damaged: one of its parts is missing.');
    return bytes;
  }

  async xml(): Promise<string> {
    return decodeTextFile(await this.bytes());
  }

  targetOf(id: string): string | undefined {
    return this.relationships.get(id)?.target;
  }

  related(id: string): Promise<Part> {
    const path = posix.resolve('/', posix.dirname(this.path), this.targetOf(id) ?? '');
    return Part.at(this.archive, path.slice(1));
  }

  async allOfType(wanted: string): Promise<Part[]> {
    const parts: Part[] = [];
    for (const [id, { type }] of this.relationships) if (type === wanted) parts.push(await this.related(id));
    return parts;
  }

  /** Nothing, if there is no such part. */
  async xmlOfType(wanted: string): Promise<string> {
    return (await this.allOfType(wanted))[0]?.xml() ?? '';
  }
}

/** Opens a watched Word or Excel file, and says of one that cannot be used what its watcher can do. */
export async function readOfficeFile<Content>(
  { body }: Raw,
  readContent: (archive: Archive) => Promise<Content>,
): Promise<{ content: Content; title: string | null }> {
  try {
    if (isEncryptedOfficeFile(bufferOf(body))) {
      throw new CannotRead('malformed', `The file needs a password. Ask the partner for an open copy, ${OR_AS_BYTES}`);
    }
    const archive = await Archive.open(body);
    return { content: await readContent(archive), title: await titleOf(archive) };
  } catch (error) {
    if (!(error instanceof UnusableFile)) throw error;
    const copy = error.reason === 'malformed' ? 'a copy that opens' : 'a smaller file';
    throw new CannotRead(error.reason, `${error.fault} Ask the partner for ${copy}, ${OR_AS_BYTES}`);
  }
}

/** What follows the words of a link, as on a web page: its target, if the rule watches that. */
export function targetAfter(address: string | undefined, { links }: Rule, base: string | null): string {
  const target = address === undefined ? null : linkTarget(address, links, base);
  return target === null ? '' : ` <${target}>`;
}

async function titleOf(archive: Archive): Promise<string | null> {
  let title = '';
  const properties = await archive.read('docProps/core.xml');
  if (properties) walkPart(decodeTextFile(properties), { close: (name, text) => name === 'title' && (title = text) });
  return normaliseLine(title) || null;
}
