import { format, isDateFormat } from 'numfmt';
import { type Attributes, isTrue, walkPart } from '../office/xml.js';

/** The formats that Excel has built in (ECMA-376, 18.8.30). Those that follow the reader's locale are ISO dates. */
const BUILT_IN: Record<number, string> = {
  1: '0', 2: '0.00', 3: '#,##0', 4: '#,##0.00', 5: '$#,##0;($#,##0)', 6: '$#,##0;($#,##0)', 7: '$#,##0.00;($#,##0.00)',
  8: '$#,##0.00;($#,##0.00)', 9: '0%', 10: '0.00%', 11: '0.00E+00', 12: '# ?/?', 13: '# ??/??', 14: 'yyyy-mm-dd',
  15: 'd-mmm-yy', 16: 'd-mmm', 17: 'mmm-yy', 18: 'h:mm AM/PM', 19: 'h:mm:ss AM/PM', 20: 'h:mm', 21: 'h:mm:ss',
  22: 'yyyy-mm-dd h:mm', 37: '#,##0;(#,##0)', 38: '#,##0;(#,##0)', 39: '#,##0.00;(#,##0.00)', 40: '#,##0.00;(#,##0.00)',
  45: 'mm:ss', 46: '[h]:mm:ss', 47: 'mm:ss.0', 48: '##0.0E+0',
}; // prettier-ignore
const MAX_FORMAT_LENGTH = 255;
const DAYS_FROM_1900_TO_1904 = 1462;

/** Null stands for Excel's “General”. */
export type NumberFormat = { code: string; isDate: boolean } | null;

/** Collects the text of a string, which may come in runs, without the reading aids of East Asian text. */
export class StringBuilder {
  private text = '';
  private phonetic = false;
  private isStruck = false;

  constructor(private readonly marksStruck: boolean) {}

  open(name: string, { val = '1' }: Attributes): void {
    if (name === 'rPh') this.phonetic = true;
    if (name === 'strike') this.isStruck = this.marksStruck && isTrue(val);
  }

  close(name: string, text: string): void {
    if (name === 'rPh') this.phonetic = false;
    if (name === 't' && !this.phonetic) this.text += this.isStruck ? struck(text) : text;
    if (name === 'r') this.isStruck = false;
  }

  take(): string {
    const { text } = this;
    this.text = '';
    return text.replace(/_x([\da-fA-F]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  }
}

export function struck(text: string): string {
  return text.replace(/\S(?:.*\S)?/g, (words) => `~~${words}~~`);
}

/** The text of each element of a name: the workbook's shared strings, or a sheet's comments. */
export function stringsIn(xml: string, element: 'si' | 'comment', marksStruck: boolean): string[] {
  const strings: string[] = [];
  const builder = new StringBuilder(marksStruck);
  walkPart(xml, {
    open: (name, attributes) => builder.open(name, attributes),
    close: (name, text) => (name === element ? strings.push(builder.take()) : builder.close(name, text)),
  });
  return strings;
}

/** The number format of each cell style. */
export function numberFormats(xml: string): NumberFormat[] {
  const codes = new Map(Object.entries(BUILT_IN));
  const styles: NumberFormat[] = [];
  let section = '';
  walkPart(xml, {
    open(name, { numFmtId = '', formatCode = '' }) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
      if (name === 'numFmt' && section === 'numFmts') codes.set(numFmtId, formatCode);
      if (name !== 'xf' || section !== 'cellXfs') return;
      const code = codes.get(numFmtId) ?? '';
      const isGeneral = /^(?:General|@|)$/i.test(code) || code.length > MAX_FORMAT_LENGTH;
      styles.push(isGeneral ? null : { code, isDate: isDateFormat(code) });
    },
  });
  return styles;
}

/** For each cell style, whether its font is struck out. */
export function struckStyles(xml: string): boolean[] {
  const [fonts, styles]: [boolean[], boolean[]] = [[], []];
  let section = '';
  walkPart(xml, {
    open(name, { val = '1', fontId = '0' }) {
      if (['fonts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
      if (section === 'fonts' && name === 'font') fonts.push(false);
      if (section === 'fonts' && name === 'strike') fonts[fonts.length - 1] = isTrue(val);
      if (section === 'cellXfs' && name === 'xf') styles.push(fonts[Number(fontId)] ?? false);
    },
  });
  return styles;
}

/** The words of a printed page's head or foot, without the codes for fonts, page numbers and the date of printing. */
export function marginText(written: string): string {
  return written.replace(/&(?:"[^"]*"|K[\dA-F+-]{6}|\d+|.)/gi, (code) => {
    if (code === '&&') return '&';
    return /^&[LCR]$/.test(code) ? ' ' : '';
  });
}

/** A stored number as its format displays it, or else plainly: `06:00`, `2026-03-02`, both, or all of its 15 digits. */
export function numberText(
  stored: string,
  style: NumberFormat,
  { asDisplayed, from1904 }: { asDisplayed: boolean; from1904: boolean },
): string {
  const value = Number(stored);
  if (stored.trim() === '' || !Number.isFinite(value)) return stored;
  const plain = /^\d+$/.test(stored) ? stored : String(Number(value.toPrecision(15)));
  if (!style || !(asDisplayed || style.isDate)) return plain;
  const serial = style.isDate && from1904 && value >= 1 ? value + DAYS_FROM_1900_TO_1904 : value;
  const options = { throws: false, invalid: plain, overflow: plain, dateErrorNumber: false, dateSpanLarge: false };
  if (asDisplayed) return format(style.code, serial, options);
  const toTheMinute = Math.round(serial * 1440) / 1440;
  return format(
    value < 1 ? 'hh:mm' : Number.isInteger(toTheMinute) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm',
    toTheMinute,
    options,
  );
}
