import { type AnyNode, Comment, type Document, Element, type ParentNode, Text } from 'domhandler';
import { html, Parser, type ParserOptions, Token, TokenizerMode, type TreeAdapter } from 'parse5';
import { adapter, type Htmlparser2TreeAdapterMap as Nodes } from 'parse5-htmlparser2-tree-adapter';
import { TreeLimits } from './limits.js';
import { RunTokenizer } from './tokenizer.js';
import { rawText, words } from './tree.js';

/** A browser keeps what these hold as text. It is markup, meant for a browser that lacks scripts or frames. */
const fallbacks = words('iframe noembed noframes noscript');

/** The program's own copy of a name is compared with another at once, and the parser's letter by letter. */
const tagNames = new Map<string, string>(Object.values(html.TAG_NAMES).map((name) => [name, name.toLowerCase()]));

export interface ParseOptions {
  /** Keeps comments, and leaves what is misplaced in a table where it is written, as lxml does. */
  asWritten?: boolean;
}

/**
 * The tree that a browser builds, with these differences: it has no comments or doctype, names are in lower case, a
 * template's content is its children, and fallback content is parsed. Throws `CannotRead` beyond the `TreeLimits`.
 */
export function parseHtml(source: string, { asWritten = false }: ParseOptions = {}): Document {
  const builder = new Builder(asWritten);
  const options = { treeAdapter: builder.treeAdapter(), builder };
  // parse5 throws on two lone low surrogates in a row.
  const document = PageParser.parse<Nodes>(source.toWellFormed().replace(/\r\n?/g, '\n'), options);
  for (const element of builder.fallbacks.splice(0)) parseFallback(element, options);
  return document;
}

function parseFallback(element: Element, options: Options): void {
  const markup = rawText(element);
  if (!/[<&]/.test(markup)) return;
  const parser = PageParser.getFragmentParser<Nodes>(null, { ...options, scriptingEnabled: false });
  // The parser fills the element in place of a root of its own, so the depth is counted from the page's root.
  element.children = [];
  parser.openElements.replace(parser.openElements.current as Element, element);
  parser.tokenizer.write(markup, true);
}

type Options = ParserOptions<Nodes> & { builder: Builder };

class PageParser extends Parser<Nodes> {
  private readonly builder: Builder;

  constructor(options: Options, document?: Document, fragmentContext?: Element | null) {
    super(options, document, fragmentContext);
    this.builder = options.builder;
    this.tokenizer = new RunTokenizer(this.options, this);
  }

  override onStartTag(token: Token.TagToken): void {
    this.countSearch();
    super.onStartTag(token);
    // XHTML writes `<script src="…"/>`, and the page that follows is not that script.
    if (token.selfClosing && this.tokenizer.state !== TokenizerMode.DATA) {
      this.tokenizer.state = TokenizerMode.DATA;
      this.onEndTag({ ...token, type: Token.TokenType.END_TAG });
    }
  }

  override onEndTag(token: Token.TagToken): void {
    this.countSearch();
    super.onEndTag(token);
  }

  override _shouldFosterParentOnInsertion(): boolean {
    return !this.builder.asWritten && super._shouldFosterParentOnInsertion();
  }

  /** Any tag may send the parser through all that is open, even one that adds nothing to the tree. */
  private countSearch(): void {
    this.builder.limits.addSteps((this.openElements.stackTop + this.activeFormattingElements.entries.length) / 4);
  }
}

/** Makes the nodes that the parser asks for, and counts them. */
class Builder {
  readonly limits = new TreeLimits();
  readonly fallbacks: Element[] = [];

  constructor(readonly asWritten: boolean) {}

  treeAdapter(): TreeAdapter<Nodes> {
    const { limits } = this;
    return {
      ...adapter,
      createElement: (name, namespace, attributes) => this.element(name, namespace, attributes),
      adoptAttributes({ attribs }, attributes) {
        for (const { name, value } of attributes) attribs[name] ??= value;
      },
      setDocumentType: () => undefined,
      setTemplateContent: () => undefined,
      getTemplateContent: (template) => template as unknown as Document,
      appendChild: (parent, node) => {
        if (this.admits(parent, node)) adapter.appendChild(parent, node);
      },
      insertBefore: (parent, node, next) => {
        limits.addScan(parent.children.length);
        if (this.admits(parent, node)) adapter.insertBefore(parent, node, next);
      },
      insertText(parent, text) {
        limits.addText(text, depthIn(parent), !(parent.lastChild instanceof Text));
        adapter.insertText(parent, text);
      },
      insertTextBefore(parent, text, next) {
        limits.addScan(parent.children.length);
        limits.addText(text, depthIn(parent), true);
        adapter.insertTextBefore(parent, text, next);
      },
      detachNode(node) {
        limits.addScan(node.parent?.children.length ?? 0);
        adapter.detachNode(node);
      },
    };
  }

  private element(name: string, namespace: html.NS, attributes: Token.Attribute[]): Element {
    const isHtml = namespace === html.NS.HTML;
    const attribs: Element['attribs'] = {};
    for (const { prefix, name: key, value } of attributes)
      attribs[isHtml ? key : (prefix ? `${prefix}:${key}` : key).toLowerCase()] = value;
    const element = new Element(tagNames.get(name) ?? (isHtml ? name : name.toLowerCase()), attribs);
    element.namespace = namespace;
    if (isHtml && fallbacks.has(name)) this.fallbacks.push(element);
    return element;
  }

  private admits(parent: ParentNode, node: AnyNode): boolean {
    if (node instanceof Comment && !this.asWritten) return false;
    this.limits.addElement(depthIn(parent));
    return true;
  }
}

function depthIn(parent: ParentNode): number {
  let depth = 0;
  for (let node = parent; node.parent; node = node.parent) depth++;
  return depth;
}
