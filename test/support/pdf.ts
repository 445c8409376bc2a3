/** Text at a place on an A4 page, in points from its lower left corner. */
export interface Placed {
  text: string;
  x: number;
  y: number;
  size?: number;
}

/** Lines from the top down, texts at their places, or a content stream as it is. */
export type PdfPage = (string | Placed)[] | { stream: string };

interface Options {
  title?: string;
  encrypted?: boolean;
  /** The entries of the first page's annotations. */
  annotations?: string[];
  /** The one grey pixel of the picture `/Picture`. */
  picture?: string;
}

/** A small, valid PDF in Helvetica, with a Japanese font `/J`. An `encrypted` one wants a password that nobody has. */
export function makePdf(
  pages: PdfPage[],
  { title = '', encrypted = false, annotations = [], picture }: Options = {},
): Buffer {
  const japanese = '/BaseFont /HeiseiMin-W3 /Type /Font';
  const fonts = `/Font << /F 3 0 R /J << ${japanese} /Subtype /Type0 /Encoding /UniJIS-UCS2-H /DescendantFonts [<< ${japanese} /Subtype /CIDFontType0 /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >> /FontDescriptor << /FontName /HeiseiMin-W3 /Flags 6 >> >>] >> >>`;
  const last = 6 + 2 * pages.length;
  const pictures = picture ? `/XObject << /Picture ${last + annotations.length} 0 R >>` : '';
  const annots = `/Annots [${annotations.map((_, at) => `${last + at} 0 R`).join(' ')}]`;
  const hex = (byte: string) => `<${byte.repeat(32)}>`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${6 + 2 * index} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>',
    `<< /Title ${literal(title)} >>`,
    `<< /Filter /Standard /V 1 /R 2 /P -4 /O ${hex('ab')} /U ${hex('cd')} >>`,
    ...pages.flatMap((page, index) => {
      const stream = 'stream' in page ? page.stream : page.map(draw).join('\n');
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << ${fonts} ${pictures} >> ${index === 0 ? annots : ''} /Contents ${7 + 2 * index} 0 R >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
    ...annotations.map((entries) => `<< /Type /Annot ${entries} >>`),
    ...(picture
      ? [
          `<< /Subtype /Image /Width 1 /Height 1 /BitsPerComponent 8 /ColorSpace /DeviceGray /Length 1 >>\nstream\n${picture}\nendstream`,
        ]
      : []),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  const lock = encrypted ? `/Encrypt 5 0 R /ID [${hex('01')} ${hex('01')}]` : '';
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R /Info 4 0 R ${lock} >>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF\n`, 'latin1');
}

function draw(entry: string | Placed, index: number) {
  const { text, x, y, size = 10 } = typeof entry === 'string' ? { text: entry, x: 50, y: 800 - 14 * index } : entry;
  return `BT /F ${size} Tf ${x} ${y} Td ${literal(text)} Tj ET`;
}

function literal(text: string) {
  return `(${text.replace(/[\\()]/g, '\\$&').replaceAll('€', '\x80')})`;
}
