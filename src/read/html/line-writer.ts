import { normaliseLine } from '../text/normalise.js';

/** Chinese and Japanese have no spaces between words, so a line end in the source is none either. */
const wrappedIdeographs =
  /(?<=[\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f])[ \t\r]*\n\s*(?=[\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f])/g;

/** Collects running text into normalised lines. */
export class LineWriter {
  readonly lines: string[] = [];
  /** List numbers that wait for the first words of their item. */
  marker = '';
  private line = '';
  /** Struck-out text that follows `line`, and is marked once its end is known. */
  private struck = '';
  private struckDepth = 0;

  write(text: string): void {
    if (this.struckDepth > 0 || (this.struck !== '' && text.trim() === '')) {
      this.struck += text;
    } else {
      if (this.struck !== '') this.markStruck();
      this.line += text;
    }
  }

  endLine(): void {
    if (this.struck !== '') this.markStruck();
    if (this.line === '') return;
    const line = normaliseLine(this.line.includes('\n') ? this.line.replace(wrappedIdeographs, '') : this.line);
    this.line = '';
    if (line !== '') this.addLine(line);
  }

  /** Adds a line that is already normalised. */
  addLine(line: string): void {
    this.lines.push(this.marker + line);
    this.marker = '';
  }

  strike(writeContent: () => void): void {
    this.struckDepth++;
    writeContent();
    this.struckDepth--;
  }

  /** The lines that `writeContent` writes, which are kept out of the text. */
  capture(writeContent: () => void): string[] {
    const { line, marker, struck } = this;
    const start = this.lines.length;
    [this.line, this.marker, this.struck] = ['', '', ''];
    writeContent();
    this.endLine();
    [this.line, this.marker, this.struck] = [line, marker, struck];
    return this.lines.splice(start);
  }

  private markStruck(): void {
    const words = this.struck.trim();
    this.line += words === '' ? this.struck : this.struck.replace(words, () => `~~${words}~~`);
    this.struck = '';
  }
}
