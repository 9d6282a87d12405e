// Puts the core's HTML into the document, touching only what changed. That keeps focus and scroll
// positions, and spares the browser most of its layout while a slider moves.

/** @type {Map<Element, string>} The HTML that each slot was last given. */
const slotHtml = new Map();
const template = document.createElement("template");

/**
 * @param {Element} slot
 * @param {string} html escaped by the core
 */
export function fillSlot(slot, html) {
  if (slotHtml.get(slot) === html) return;
  slotHtml.set(slot, html);
  template.innerHTML = html;
  patchChildren(slot, template.content);
}

/**
 * Makes the children of `target` equal to those of `source`.
 * @param {Node} target
 * @param {Node} source
 */
function patchChildren(target, source) {
  const [targetChildren, sourceChildren] = [[...target.childNodes], [...source.childNodes]];
  targetChildren.slice(sourceChildren.length).forEach((node) => node.remove());
  sourceChildren.forEach((sourceChild, index) => {
    const node = targetChildren[index];
    if (!node) target.appendChild(sourceChild);
    else if (node.isEqualNode(sourceChild)) return;
    else if (node.nodeName !== sourceChild.nodeName) node.replaceWith(sourceChild);
    else if (node instanceof Element && sourceChild instanceof Element) {
      for (const name of node.getAttributeNames()) if (!sourceChild.hasAttribute(name)) node.removeAttribute(name);
      for (const { name, value } of sourceChild.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
      patchChildren(node, sourceChild);
    } else node.nodeValue = sourceChild.nodeValue;
  });
}
