import type { Raw } from '../core/reading.js';
import { bufferOf } from './decode.js';

const SAMPLE_BYTES = 4096;
/** What a page, or a server's error message, may begin with. */
const HTML_ROOT =
  /^(?:html|head|body|title|meta|link|script|noscript|style|div|p|h[1-6]|table|main|article|section|header|nav|span|a|b|br|ul|ol|center|font|form|iframe|pre)$/i;

/** What a response says of itself, and what its two ends show. */
export class Sample {
  /** The Content-Type without its parameters. */
  readonly type: string;
  /** The first bytes, one character each, without a byte order mark and the space after it. */
  readonly opening: string;
  readonly isText: boolean;
  /** It begins with a tag. */
  readonly isMarkup: boolean;
  /** The name of the first element, or nothing. */
  readonly root: string;
  /** It is a whole HTML page, whatever its type. */
  readonly isPage: boolean;
  readonly bytes: Buffer;
  private readonly isUtf16: boolean;

  constructor({ body, contentType }: Raw) {
    this.bytes = bufferOf(body);
    this.type = (contentType ?? '')
      .replace(/[;,].*/s, '')
      .trim()
      .toLowerCase();
    this.isUtf16 = /^(?:fffe|feff)/.test(this.bytes.toString('hex', 0, 2)) || /utf-?16/i.test(contentType ?? '');
    this.opening = this.characters(0, SAMPLE_BYTES).replace(/^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff|\s)+/, '');
    this.isMarkup = /^<[a-z!?/]/i.test(this.opening);
    this.isText = this.opening !== '' && (this.isMarkup || this.isUtf16 || !isBinary(this.bytes.subarray(0, 1024)));

    const uncommented = this.opening.replace(/<!--[^]*?(?:-->|$)/g, '');
    const first = /<(!doctype\s+html|[a-z][\w:.-]*)[\s/>]/i.exec(uncommented)?.[1] ?? '';
    this.root = first.startsWith('!') ? 'html' : first;
    this.isPage = this.isMarkup
      ? /^html$/i.test(this.root) || (!this.saysText && /^[^[]*<(?:!doctype\s+html|html)[\s>]/i.test(uncommented))
      : !this.saysText && /<html[\s>]/i.test(uncommented) && this.endsWith('html');
  }

  get saysHtml(): boolean {
    return this.type === 'text/html' || this.type === 'application/xhtml+xml';
  }

  get saysXml(): boolean {
    return /[/+]xml$/.test(this.type) && !this.saysHtml;
  }

  /** Its type is one that a browser shows as it is written. */
  get saysText(): boolean {
    return /^text\/(?!html$|xml$|json$)|[/+-](?:yaml|javascript|csv|toml|ndjson)$/.test(this.type);
  }

  get hasHtmlRoot(): boolean {
    return HTML_ROOT.test(this.root);
  }

  /** Somewhere it has what only markup has. */
  get hasTags(): boolean {
    return /<\/[a-z]|<(?:br|p|li|div|img|!doctype)[\s/>]|&(?:#\d+|[a-z]+);/i.test(
      this.characters(0, this.bytes.length),
    );
  }

  /** Whether it is a zip whose directory lists a name that begins so. One that is cut off has lost its directory. */
  hasZipEntry(name: string): boolean {
    if (!this.opening.startsWith('PK\x03\x04')) return false;
    const end = this.bytes.lastIndexOf('PK\x05\x06', -22, 'latin1');
    const directory = end < 0 ? 0 : this.bytes.readUInt32LE(end + 16);
    return this.bytes.includes(name, directory < end ? directory : 0);
  }

  endsWith(element: string): boolean {
    const ending = this.characters(Math.max(0, this.bytes.length - SAMPLE_BYTES), this.bytes.length);
    return ending.trimEnd().toLowerCase().endsWith(`</${element.toLowerCase()}>`);
  }

  private characters(start: number, end: number): string {
    const written = this.bytes.toString('latin1', start, end);
    return this.isUtf16 ? written.replaceAll('\0', '') : written;
  }
}

/** With a password, a Word or Excel file is no zip, and nothing in it tells which of the two it is. */
export function isEncryptedOfficeFile(bytes: Buffer): boolean {
  return bytes.toString('hex', 0, 4) === 'd0cf11e0' && bytes.includes(Buffer.from('EncryptedPackage', 'utf16le'));
}

/** A stray NUL does not make a text binary; compressed data has a control character in every ten bytes. */
function isBinary(opening: Buffer): boolean {
  const controls = opening.filter((byte) => byte < 9 || (byte > 13 && byte < 27)).length;
  return controls > 2 && controls > opening.length / 40;
}
