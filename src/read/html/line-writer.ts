import type { Element } from 'domhandler';
import { findFigures } from '../../values/figures.js';
import { normaliseLine } from '../text/normalise.js';

/** Chinese and Japanese have no spaces between words, so a line end in the source is none either. */
const wrappedIdeographs =
  /(?<=[\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f])[ \t\r]*\n\s*(?=[\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f])/g;

export interface PageLine {
  text: string;
  /** The innermost block around it; null for the text of an inline element that a rule selects. */
  block: Element | null;
  /** For a table's row, the node that each of its cells was read from. */
  cells?: Element[];
}

/** The line that is being written. */
interface Draft {
  text: string;
  /** Struck-out text that follows `text`, and is marked once its end is known. */
  struck: string;
  /** The part of it that is hidden. */
  hidden: string;
}

const emptyDraft = (): Draft => ({ text: '', struck: '', hidden: '' });

/** Collects running text into normalised lines. */
export class LineWriter {
  readonly lines: PageLine[] = [];
  block: Element | null = null;
  /** List numbers that wait for the first words of their item. */
  marker = '';
  isStruck = false;
  isHidden = false;
  private draft = emptyDraft();

  write(text: string): void {
    const { draft } = this;
    if (this.isHidden) draft.hidden += text;
    else if (draft.hidden !== '') draft.hidden += ' ';
    if (this.isStruck || (draft.struck !== '' && text.trim() === '')) {
      draft.struck += text;
    } else {
      if (draft.struck !== '') this.markStruck();
      draft.text += text;
    }
  }

  endLine(): void {
    if (this.draft.struck !== '') this.markStruck();
    const { text: written, hidden } = this.draft;
    if (written === '') return;
    this.draft = emptyDraft();
    const text = normaliseLine(written.includes('\n') ? written.replace(wrappedIdeographs, '') : written);
    if (text !== '')
      this.addLine({ text: /\d/.test(hidden) ? text + hiddenMark(text, hidden) : text, block: this.block });
  }

  /** Adds a line that is already normalised. */
  addLine(line: PageLine): void {
    this.lines.push(this.marker === '' ? line : { ...line, text: this.marker + line.text });
    this.marker = '';
  }

  /** The lines that `writeContent` writes, which are kept out of the text. */
  capture(writeContent: () => void): PageLine[] {
    const { draft, marker } = this;
    const start = this.lines.length;
    this.draft = emptyDraft();
    this.marker = '';
    writeContent();
    this.endLine();
    this.draft = draft;
    this.marker = marker;
    return this.lines.splice(start);
  }

  private markStruck(): void {
    const { draft } = this;
    const words = draft.struck.trim();
    draft.text += words === '' ? draft.struck : draft.struck.replace(words, () => `~~${words}~~`);
    draft.struck = '';
  }
}

/** It goes at the end, so that phrases and patterns still match the line's own words. */
export function hiddenMark(line: string, hiddenPart: string): string {
  const hidden = normaliseLine(hiddenPart);
  const figures = findFigures(hidden).map(({ text }) => text);
  if (figures.length === 0) return '';
  return hidden === line.replaceAll('~~', '') ? ' [hidden]' : ` [hidden: ${figures.join(', ')}]`;
}
