import { CannotRead } from '../unreadable.js';

export const MAX_DEPTH = 1000;
const MAX_NODES = 1_000_000;
export const MAX_ATTRIBUTES = 1000;
/** Some steps look at a node once for each element around it, so a page may be very deep or very large, not both. */
const MAX_STEPS = 40_000_000;
/** Passing over this many characters or siblings counts as one step. */
const ITEMS_A_STEP = 20;

/** Counts a tree as it is built, and throws `CannotRead` as soon as it is too deep or too large. */
export class TreeLimits {
  private nodes = 0;
  private steps = 0;

  /** `depth` is the number of elements around it. */
  addElement(depth: number): void {
    if (depth >= MAX_DEPTH) throw tooComplex(`nests elements more than ${MAX_DEPTH} deep`);
    this.addNode();
    this.addSteps(depth);
  }

  /** Text that is added to the text before it is no new node. */
  addText(text: string, depth: number, isNewNode: boolean): void {
    if (isNewNode) this.addNode();
    this.addScan(text.length * depth);
  }

  addScan(items: number): void {
    this.addSteps(items / ITEMS_A_STEP);
  }

  addSteps(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) throw tooComplex('is too large for the depth to which it nests elements');
  }

  private addNode(): void {
    if (++this.nodes > MAX_NODES)
      throw tooComplex(`has more than ${MAX_NODES.toLocaleString('en')} elements and texts`);
  }
}

export function tooComplex(fault: string): CannotRead {
  return new CannotRead('too_complex', `The page ${fault}. Look for a simpler version of it, or watch it as “bytes”.`);
}
