/** What a response can be read as. `read/formats.ts` says how each is recognised and read. */
export const readableFormats = ['html', 'plain', 'xml', 'feed', 'json', 'pdf', 'docx', 'xlsx'] as const;

export type Format = (typeof readableFormats)[number] | 'binary';

/** As each stands in a sentence. */
export const FORMAT_NAMES: Record<Format, string> = {
  html: 'a web page',
  plain: 'plain text',
  xml: 'an XML document',
  feed: 'a feed',
  json: 'JSON data',
  pdf: 'a PDF',
  docx: 'a Word document',
  xlsx: 'an Excel workbook',
  binary: 'a file that is not text',
};
