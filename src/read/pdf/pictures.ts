import { getResolvedPDFJS } from 'unpdf';
import type { PDFPageProxy } from 'unpdf/pdfjs';
import { fingerprint } from '../../core/fingerprint.js';

/** A page with this many shapes and no text shows a chart, or letters that were turned into outlines. */
const DRAWING_SHAPES = 30;

/** The share of a page that pictures cover. This unpacks them, so it is slow. */
export async function pictureShare(page: PDFPageProxy): Promise<number> {
  const { OPS } = await getResolvedPDFJS();
  const paints = Object.entries(OPS).flatMap(([name, code]) => (/^paint.*Image/.test(name) ? code : []));
  const { fnArray, argsArray } = await page.getOperatorList();
  // A picture fills the unit square, so its area is the determinant of the transformations in force.
  const saved: number[] = [];
  let [scale, area, shapes] = [1, 0, 0];
  for (const [at, operator] of fnArray.entries()) {
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(scale);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) scale = saved.pop() ?? 1;
    if (operator === OPS.transform) {
      const [a = 1, b = 0, c = 0, d = 1] = argsArray[at] as number[];
      scale *= Math.abs(a * d - b * c);
    }
    if (operator === OPS.constructPath) shapes++;
    if (paints.includes(operator)) area += scale;
  }
  const { width, height } = page.getViewport({ scale: 1 });
  return shapes >= DRAWING_SHAPES ? 1 : area / (width * height);
}

/** A short hash of all the pictures in a file, as they are packed and in any order, so that a new scan is a change. */
export function picturesHash(bytes: Buffer): string {
  const written = bytes.toString('latin1');
  const pictures = /\/Subtype\s{0,9}\/Image\b/g;
  const hashes = new Set<string>();
  while (pictures.test(written)) {
    const start = written.indexOf('stream', pictures.lastIndex);
    const end = start < 0 ? -1 : written.indexOf('endstream', start);
    if (end < 0) break;
    hashes.add(fingerprint(bytes.subarray(start, end)));
    pictures.lastIndex = end;
  }
  return fingerprint([...hashes].sort().join()).slice(0, 12);
}
