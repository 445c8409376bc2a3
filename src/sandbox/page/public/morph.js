/**
 * Makes `element` look like `model` while keeping the nodes that stay, and with them the focus, the scroll positions
 * and whatever was typed: browsers stop following a field's attributes once a person has changed it.
 */
export function morph(element, model) {
  if (element.isEqualNode(model)) return;
  for (const { name } of [...element.attributes]) if (!model.hasAttribute(name)) element.removeAttribute(name);
  for (const { name, value } of model.attributes)
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);

  const spare = Map.groupBy(element.childNodes, keyOf);
  const children = [...model.childNodes].map((wanted) => {
    const kept = spare.get(keyOf(wanted))?.shift();
    if (!kept) return wanted;
    if (kept instanceof Element) morph(kept, wanted);
    else if (kept.data !== wanted.data) kept.data = wanted.data;
    return kept;
  });
  for (const node of [...spare.values()].flat()) node.remove();

  // Moving an element takes the focus from it, so those that are already in order stay where they are.
  for (const node of children) if (node instanceof Text) node.remove();
  let next = element.firstChild;
  for (const node of children) {
    if (node === next) next = next.nextSibling;
    else element.insertBefore(node, next);
  }
}

const keyOf = (node) => (node instanceof Element ? `${node.nodeName}#${node.getAttribute('id')}` : node.nodeName);
