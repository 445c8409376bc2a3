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
  private struckDepth = 0;
  /** Where the struck-out text at the end of the line begins, or -1. */
  private struckFrom = -1;

  write(text: string): void {
    if (this.struckDepth > 0) {
      if (this.struckFrom < 0) this.struckFrom = this.line.length;
    } else if (this.struckFrom >= 0 && text.trim() !== '') {
      this.markStruck();
    }
    this.line += text;
  }

  endLine(): void {
    if (this.line === '') return;
    if (this.struckFrom >= 0) this.markStruck();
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
    const { line, marker, struckFrom } = this;
    const start = this.lines.length;
    [this.line, this.marker, this.struckFrom] = ['', '', -1];
    writeContent();
    this.endLine();
    [this.line, this.marker, this.struckFrom] = [line, marker, struckFrom];
    return this.lines.splice(start);
  }

  private markStruck(): void {
    const struck = this.line.slice(this.struckFrom);
    const words = struck.trim();
    if (words !== '') this.line = this.line.slice(0, this.struckFrom) + struck.replace(words, () => `~~${words}~~`);
    this.struckFrom = -1;
  }
}
