import { type AnyNode, Element, Text } from 'domhandler';
import { isUnseen } from '../html/lines.js';
import { ancestorsOf, words } from '../html/tree.js';

/** How much an element says, in letters, so that the way its HTML is wrapped makes no difference. */
export interface Size {
  /** Text that is there to be read. */
  prose: number;
  /** Text that is there to be clicked: links, buttons, options, labels. */
  controls: number;
}

const NOTHING: Size = { prose: 0, controls: 0 };
const controlTags = words('button label select');
const controlRoles = words('button link menuitem option tab');
const blanks = new Set([0xa0, 0xad, 0x2009, 0x200b, 0x200c, 0x200d, 0x202f, 0x3000, 0xfeff]);
/** An ideograph says about as much as three letters. */
const FIRST_IDEOGRAPH = 0x2e80;

/** The size of every element below a root, taken in one pass. */
export class Sizes {
  private readonly sizes = new Map<AnyNode, Size>();

  constructor(root: Element) {
    this.measure(root, false);
  }

  of(node: AnyNode): Size {
    return this.sizes.get(node) ?? NOTHING;
  }

  total(node: AnyNode): number {
    const { prose, controls } = this.of(node);
    return prose + controls;
  }

  /** The share of an element's text that is there to be clicked. */
  density(node: AnyNode): number {
    return this.of(node).controls / (this.total(node) || 1);
  }

  /** Counts an element as empty from now on. */
  discount(element: Element): void {
    const { prose, controls } = this.of(element);
    this.sizes.delete(element);
    for (const ancestor of ancestorsOf(element)) {
      const size = this.sizes.get(ancestor);
      if (size) this.sizes.set(ancestor, { prose: size.prose - prose, controls: size.controls - controls });
    }
  }

  private measure(element: Element, inControl: boolean): Size {
    const clickable = inControl || isControl(element);
    const size = { prose: 0, controls: 0 };
    for (const child of element.children) {
      if (child instanceof Text) {
        if (clickable) size.controls += lettersIn(child.data);
        else size.prose += lettersIn(child.data);
      } else if (child instanceof Element && !isUnseen(child)) {
        const { prose, controls } = this.measure(child, clickable);
        size.prose += prose;
        size.controls += controls;
      }
    }
    if (size.prose + size.controls > 0) this.sizes.set(element, size);
    return size;
  }
}

export function isControl({ name, attribs }: Element): boolean {
  return name === 'a' ? attribs.href !== undefined : controlTags.has(name) || controlRoles.has(attribs.role ?? '');
}

export function lettersIn(text: string): number {
  let letters = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < 0xa0) letters += code > 32 ? 1 : 0;
    else if (!blanks.has(code)) letters += code < FIRST_IDEOGRAPH ? 1 : 3;
  }
  return letters;
}
