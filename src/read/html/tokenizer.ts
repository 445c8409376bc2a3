import { Token, Tokenizer } from 'parse5';
import { MAX_ATTRIBUTES, tooComplex } from './limits.js';

const { CHARACTER, WHITESPACE_CHARACTER } = Token.TokenType;

/** For each state, the characters that it would only append, one by one. */
const plain = {
  spaces: /[\t\n\f ]*/y,
  text: /[^<&\0]*/y,
  rawText: /[^<\0]*/y,
  doubleQuoted: /[^"&\0]*/y,
  singleQuoted: /[^'&\0]*/y,
  comment: /[^<\0-]*/y,
};
const usualAttribute = /[a-z][a-z\d:-]*="[^"&\0]*" ?/y;

/**
 * parse5's tokenizer, several times as fast: after each character that leaves the state as it was, it takes the whole
 * run of plain ones that follows. It wants the whole input at once, with no carriage returns. These methods are
 * protected, so parse5's version is pinned, and a test compares the trees.
 */
export class RunTokenizer extends Tokenizer {
  protected override _stateData(cp: number): void {
    const { state } = this;
    super._stateData(cp);
    const token = this.state === state ? this.currentCharacterToken : null;
    if (token?.type === CHARACTER) token.chars += this.take(plain.text);
    else if (token?.type === WHITESPACE_CHARACTER) token.chars += this.take(plain.spaces);
  }

  protected override _stateScriptData(cp: number): void {
    const { state } = this;
    super._stateScriptData(cp);
    if (this.state === state) this.takeRawText();
  }

  protected override _stateRawtext(cp: number): void {
    const { state } = this;
    super._stateRawtext(cp);
    if (this.state === state) this.takeRawText();
  }

  /** Most attributes are written `name="value"`, and are taken whole. */
  protected override _stateBeforeAttributeName(cp: number): void {
    const { preprocessor } = this;
    const { html, pos } = preprocessor;
    let start = pos;
    for (usualAttribute.lastIndex = pos; usualAttribute.test(html); start = usualAttribute.lastIndex) {
      const [equals, end] = [html.indexOf('=', start), usualAttribute.lastIndex];
      this.currentAttr = {
        name: html.slice(start, equals),
        value: html.slice(equals + 2, html[end - 1] === '"' ? end - 1 : end - 2),
      };
      this._leaveAttrName();
    }
    if (start === pos) super._stateBeforeAttributeName(cp);
    else preprocessor.pos = start - 1;
  }

  protected override _stateAttributeValueDoubleQuoted(cp: number): void {
    const { state } = this;
    super._stateAttributeValueDoubleQuoted(cp);
    if (this.state === state) this.currentAttr.value += this.take(plain.doubleQuoted);
  }

  protected override _stateAttributeValueSingleQuoted(cp: number): void {
    const { state } = this;
    super._stateAttributeValueSingleQuoted(cp);
    if (this.state === state) this.currentAttr.value += this.take(plain.singleQuoted);
  }

  /** Nobody reads a comment's text, so it is passed over. */
  protected override _stateComment(cp: number): void {
    const { state } = this;
    super._stateComment(cp);
    if (this.state === state) this.take(plain.comment);
  }

  /** Each name is compared with all those before it. */
  protected override _leaveAttrName(): void {
    if ((this.currentToken as Token.TagToken).attrs.length >= MAX_ATTRIBUTES)
      throw tooComplex(`has an element with more than ${MAX_ATTRIBUTES} attributes`);
    super._leaveAttrName();
  }

  private takeRawText(): void {
    const run = this.take(plain.rawText);
    if (run !== '') this._emitChars(run);
  }

  private take(run: RegExp): string {
    const { preprocessor } = this;
    const start = (run.lastIndex = preprocessor.pos + 1);
    if (!run.test(preprocessor.html)) return '';
    preprocessor.pos = run.lastIndex - 1;
    return preprocessor.html.slice(start, run.lastIndex);
  }
}
