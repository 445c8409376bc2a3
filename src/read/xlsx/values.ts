import { DAY, MINUTE } from '../../core/time.js';
import { walkXml } from '../office/xml.js';

/** The number formats that Excel has built in for dates and times (ECMA-376, 18.8.30). */
const DATE_FORMATS = [14, 15, 16, 17, 18, 19, 20, 21, 22, 45, 46, 47];
/** The first serial number past the year 9999. */
const END_OF_DATES = 2_958_466;

/** Collects the text of a string, which may come in runs, without the reading aids of East Asian text. */
export class StringBuilder {
  private text = '';
  private phonetic = false;

  open(name: string): void {
    if (name === 'rPh') this.phonetic = true;
  }

  close(name: string, text: string): void {
    if (name === 'rPh') this.phonetic = false;
    if (name === 't' && !this.phonetic) this.text += text;
  }

  take(): string {
    const { text } = this;
    this.text = '';
    return text.replace(/_x([\da-fA-F]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  }
}

export function sharedStrings(xml: string): string[] {
  const strings: string[] = [];
  const builder = new StringBuilder();
  walkXml(xml, {
    open: (name) => builder.open(name),
    close: (name, text) => (name === 'si' ? strings.push(builder.take()) : builder.close(name, text)),
  });
  return strings;
}

/** For each cell style, whether it shows a number as a date or a time. */
export function dateStyles(xml: string): boolean[] {
  const formats = new Map(DATE_FORMATS.map((id) => [id, true]));
  const styles: boolean[] = [];
  let section = '';
  walkXml(xml, {
    open(name, { numFmtId, formatCode = '' }) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
      if (name === 'numFmt' && section === 'numFmts') formats.set(Number(numFmtId), showsDate(formatCode));
      if (name === 'xf' && section === 'cellXfs') styles.push(formats.get(Number(numFmtId)) ?? false);
    },
  });
  return styles;
}

function showsDate(formatCode: string): boolean {
  return /[dmyh]/i.test(formatCode.slice(0, 255).replace(/"[^"]*"|\\.|\[[^\]]*\]/g, ''));
}

/** A stored number as text: `06:00`, `2026-03-02` or both for a date, else with the 15 digits that Excel shows. */
export function numberText(stored: string, isDate: boolean, epoch: number): string {
  const value = Number(stored);
  if (stored.trim() === '' || !Number.isFinite(value)) return stored;
  if (!isDate || value < 0 || value >= END_OF_DATES)
    return /^\d+$/.test(stored) ? stored : String(Number(value.toPrecision(15)));
  const moment = new Date(epoch + Math.round((value * DAY) / MINUTE) * MINUTE).toISOString();
  const [date, time] = [moment.slice(0, 10), moment.slice(11, 16)];
  if (value < 1) return time;
  return time === '00:00' ? date : `${date} ${time}`;
}
