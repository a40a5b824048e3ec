/** Building and updating elements. Strings only ever become text nodes, so users' text stays text. */

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | (Leaf | Leaf[])[]} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: MouseEvent) => unknown)>} Attributes
 *   `onclick` is a handler, `--name` a CSS variable, and false or null leaves an attribute out.
 */

/**
 * @param {string} selector A tag and its classes: "button.seat.active".
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  return fill(element, attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name A symbol of templates/art/icons.svg. */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (element));
}

/**
 * Make `parent` hold these children, keeping the nodes that it has where they match by `data-key` or by place, so
 * that focus, a press in progress and a screen reader's position all survive an update.
 *
 * @param {Element} parent
 * @param {Child[]} children
 */
export function draw(parent, ...children) {
  const wanted = nodes(children);
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.childNodes]) if (!keys.has(keyOf(old))) old.remove();
  const spare = [...parent.childNodes];
  wanted.forEach((node, place) => {
    const match = spare.findIndex((old) => keyOf(old) === keyOf(node));
    const kept = match < 0 ? node : patch(spare.splice(match, 1)[0], node);
    if (parent.childNodes[place] !== kept) parent.insertBefore(kept, parent.childNodes[place] ?? null);
  });
  for (const old of spare) old.remove();
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key")}` : node.nodeName;
}

/**
 * @param {Node} old
 * @param {Node} next
 */
function patch(old, next) {
  if (!isElement(old) || !isElement(next)) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The Content-Security-Policy allows styles through the object model only.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  old.onclick = next.onclick;
  draw(old, [...next.childNodes]);
  return old;
}

/** @param {Node} node */
function isElement(node) {
  return node instanceof HTMLElement || node instanceof SVGElement;
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.onclick = value;
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}
