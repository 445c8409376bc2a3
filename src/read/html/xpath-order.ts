import xpath from 'xpath';

// As it comes, the evaluator takes a minute to list 30,000 siblings: it finds their order by walking the tree, and
// their duplicates by searching a list. These two additions make both immediate.

const [PRECEDES, FOLLOWS] = [2, 4];

interface Ranked {
  rank: number;
}

interface NodeSet {
  nodes: Node[];
  size: number;
  tree: unknown;
  members?: Set<Node>;
}

/** Gives a node its place in document order. */
export function rank(node: Node, place: number): void {
  Object.assign(node, { rank: place, compareDocumentPosition });
}

function compareDocumentPosition(this: Ranked, other: Ranked): number {
  return other.rank < this.rank ? PRECEDES : FOLLOWS;
}

function add(this: NodeSet, node: Node): void {
  this.members ??= new Set(this.nodes);
  if (this.members.has(node)) return;
  this.members.add(node);
  this.size = this.nodes.push(node);
  this.tree = null;
}

Object.assign((xpath as unknown as { XNodeSet: { prototype: NodeSet } }).XNodeSet.prototype, { add });
