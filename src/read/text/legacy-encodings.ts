import { isUtf8 } from 'node:buffer';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';

const WESTERN = 'windows-1252';
const SAMPLE_BYTES = 32_768;
const LATE_DECLARATION_BYTES = 262_144;
/** The Latin alphabets share most of their letters, so another one must be clearly likelier than the Western. */
const CLEARLY_LIKELIER = 1.3;

const utf8Sequence = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;
const sequenceOrStrayByte = new RegExp(`${utf8Sequence.source}|[\\x80-\\xff]`, 'g');

/** Decodes what is not plain UTF-8: another encoding, declared or not, or UTF-8 with stray bytes in it. */
export async function decodeLegacy(bytes: Buffer, declared: string | null): Promise<string> {
  const named = declared !== null && declared !== 'UTF-8' ? decodeAs(bytes, declared) : null;
  if (named !== null) return named;
  const written = bytes.toString('latin1');
  if (isUtf8(bytes) || isMostlyUtf8(written)) return decodeMixed(written);
  const late = getEncoding(bytes, { maxBytes: LATE_DECLARATION_BYTES, defaultEncoding: 'UTF-8' });
  const encoding = late === 'UTF-8' ? await detect(written) : late;
  return decodeAs(bytes, encoding) ?? decodeBuffer(bytes, { userEncoding: WESTERN });
}

function decodeAs(bytes: Buffer, encoding: string): string | null {
  try {
    // Node's own decoder only stands in where iconv-lite has none: its windows-1252 loses the euro sign.
    if (/^(?:ISO-2022-JP|x-mac-cyrillic|ISO-8859-8-I)$/i.test(encoding)) return new TextDecoder(encoding).decode(bytes);
    return decodeBuffer(bytes, { userEncoding: encoding });
  } catch {
    return null;
  }
}

function isMostlyUtf8(written: string): boolean {
  const highBytes = (text: string): number => text.replace(/[^\x80-\xff]+/g, '').length;
  return written.startsWith('\xef\xbb\xbf') || highBytes(written.replace(utf8Sequence, '')) * 3 <= highBytes(written);
}

/** A stray byte is read as Western. As U+FFFD, `£` could turn into `€` and nobody would be told. */
function decodeMixed(written: string): string {
  const everyByte = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  const western = decodeBuffer(everyByte, { userEncoding: WESTERN });
  return written
    .replace(/^\xef\xbb\xbf/, '')
    .replace(sequenceOrStrayByte, (bytes) =>
      bytes.length === 1 ? western.charAt(bytes.charCodeAt(0)) : Buffer.from(bytes, 'latin1').toString('utf8'),
    );
}

/** Judges by the text that is not ASCII alone, so that a change of markup cannot tip the guess. */
async function detect(written: string): Promise<string> {
  const sample = written
    .split(/[<>]/)
    .filter((piece) => /[\x80-\xff]/.test(piece))
    .join(' ')
    .replace(/[ \t\r\n]+/g, ' ')
    .slice(0, SAMPLE_BYTES);
  // Other scripts are written in runs of high bytes; the Latin ones have one here and there.
  const isLatin = sample.replace(/[\x80-\xff]{3,}/g, '').length > sample.length * 0.95;
  const { analyse } = await import('chardet');
  const guesses = analyse(Buffer.from(sample, 'latin1'));
  if (!isLatin) return guesses[0]?.name ?? WESTERN;
  const western = guesses.find(({ name }) => /^(?:ISO-8859-1|windows-1252)$/.test(name))?.confidence ?? 0;
  const other = guesses.find(({ name }) => /^(?:ISO-8859-[29]|windows-125[047])$/.test(name));
  const hasLetters = (sample.match(/[a-z][\x80-\xff]+[a-z]/g)?.length ?? 0) >= 5;
  return other && hasLetters && other.confidence > western * CLEARLY_LIKELIER ? other.name : WESTERN;
}
