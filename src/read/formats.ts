import type { Format } from '../core/format.js';
import type { Raw } from '../core/reading.js';
import type { Rule, WatchKind } from '../core/rule.js';
import type { Opened } from './fields.js';
import { isEncryptedOfficeFile, Sample } from './sample.js';

type Reader = (raw: Raw, rule: Rule) => Promise<Opened>;

interface Entry {
  /** The kind to suggest for it. */
  kind: WatchKind;
  matches: (sample: Sample) => boolean;
  /** Loaded on first use, since most installations never meet most formats. */
  reader: (() => Promise<Reader>) | null;
}

const readXml = async (): Promise<Reader> => (await import('./xml/read-xml.js')).readXml;

/** The first entry that matches tells what a response is. The bytes count for more than the Content-Type. */
export const formats: Record<Format, Entry> = {
  pdf: {
    kind: 'pdf',
    matches: ({ opening, type, isText }) =>
      /^(?:%PDF-|[^<]*%PDF-\d\.\d\s*[\r\n%])/.test(opening) || (!isText && type.endsWith('pdf')),
    reader: async () => (await import('./pdf/read-pdf.js')).readPdf,
  },
  xlsx: {
    kind: 'auto',
    matches: (sample) => sample.hasZipEntry('xl/workbook.xml') || isUnopenable(sample, 'spreadsheetml.sheet'),
    reader: async () => (await import('./xlsx/read-xlsx.js')).readXlsx,
  },
  docx: {
    kind: 'auto',
    matches: (sample) =>
      sample.hasZipEntry('word/document') ||
      isUnopenable(sample, 'wordprocessingml.document') ||
      isEncryptedOfficeFile(sample.bytes),
    reader: async () => (await import('./docx/read-docx.js')).readDocx,
  },
  binary: {
    kind: 'bytes',
    matches: ({ opening, type, isText, isPage }) =>
      (!isText && opening !== '') ||
      /^(?:\{\\rtf|%!PS)/.test(opening) ||
      (/^(?:image|audio|video|font)\/[^+]*$/.test(type) && !isPage),
    reader: null,
  },
  feed: {
    kind: 'text',
    matches: (sample) => /^(?:rss|(?:\w+:)?feed|rdf:RDF)$/.test(sample.root) && (sample.isMarkup || sample.saysXml),
    reader: readXml,
  },
  xml: { kind: 'text', matches: isXml, reader: readXml },
  json: {
    kind: 'json',
    matches: ({ opening, type }) =>
      /^(?:\{\s*["}]|\[\s*(?:[[\]{"]|-?[\d.]+\s*(?:,|\]\s*$)))/.test(opening) ||
      (/[/+]json$/.test(type) && /^(?:[[{"\d-]|true|false|null|$)/.test(opening)),
    reader: async () => (await import('./json/read-json.js')).readJson,
  },
  html: {
    kind: 'text',
    matches: isHtml,
    reader: async () => (await import('./read-page.js')).readPage,
  },
  plain: {
    kind: 'text',
    matches: () => true,
    reader: async () => (await import('./plain/read-plain.js')).readPlain,
  },
};

export function formatOf(raw: Raw): Format {
  const sample = new Sample(raw);
  return (Object.keys(formats) as Format[]).find((format) => formats[format].matches(sample)) ?? 'plain';
}

/** A file of that type which shows too little of itself. Its reader says what is wrong with it. */
function isUnopenable(sample: Sample, type: string): boolean {
  return sample.type.endsWith(type) && !sample.isText && !sample.hasZipEntry('word/document');
}

function isXml(sample: Sample): boolean {
  if (sample.isPage || sample.type === 'application/xhtml+xml') return false;
  const hasOwnRoot = sample.root !== '' && !sample.hasHtmlRoot;
  if (/^<(?:\?xml|urlset|sitemapindex)/i.test(sample.opening)) return hasOwnRoot || !sample.saysHtml;
  if (sample.saysXml) return hasOwnRoot;
  return hasOwnRoot && sample.isMarkup && !sample.type.startsWith('text/') && sample.endsWith(sample.root);
}

/** A text that only mentions a tag is no page: as HTML, all that follows its `<title>` would be lost. */
function isHtml(sample: Sample): boolean {
  if (sample.isPage) return true;
  if (sample.saysHtml) return sample.isMarkup || sample.opening === '' || sample.hasTags;
  return !sample.saysText && sample.isMarkup && (sample.hasHtmlRoot || sample.hasTags);
}

/** A PDF or an office file needs no `--watch`. `extract` and `assert` must agree on that, to give one fingerprint. */
export function impliedKind(ruleKeys: Record<string, unknown>, raw: Raw): WatchKind | null {
  const { kind } = formats[formatOf(raw)];
  return ruleKeys.watch === undefined && (kind === 'pdf' || kind === 'auto') ? kind : null;
}
