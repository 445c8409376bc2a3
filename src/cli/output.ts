/** Where a command writes. */
export interface Terminal {
  out(text: string): void;
  err(text: string): void;
  isTTY?: boolean;
}

// eslint-disable-next-line no-control-regex -- these are what a page could use to drive a terminal
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Spells out control characters as JSON would, so outside text stays text and JSON stays valid. */
function escapeControls(text: string): string {
  return text.replace(CONTROLS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Prints results for people, or with `--json` as one object a line. */
export class Output {
  constructor(
    private readonly terminal: Terminal,
    readonly json: boolean,
  ) {}

  row(data: object, forPeople: string): void {
    this.terminal.out(`${escapeControls(this.json ? JSON.stringify(data) : forPeople)}\n`);
  }

  /** For people it is part of the result. It has no place among JSON rows, so there it is a note. */
  aside(text: string): void {
    if (this.json) this.note(text);
    else this.row({}, text);
  }

  /** A whole file, to be piped. Only a terminal needs protecting from what is in it. */
  document(text: string): void {
    this.terminal.out(this.terminal.isTTY ? escapeControls(text.replaceAll('\r\n', '\n')) : text);
  }

  /** Progress and remarks, which are no part of the result. */
  note(text: string): void {
    this.terminal.err(`${escapeControls(text)}\n`);
  }
}
