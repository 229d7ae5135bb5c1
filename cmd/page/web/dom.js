// Describes elements, and makes the page match a description. Elements that stay keep their focus and
// their scroll. A string is only ever text.

/** @typedef {Record<string, unknown>} Props */
/** @typedef {{tag: string, props: Props, children: Child[]}} View */
/** @typedef {View | string | false | null | undefined} Child */

const svgTags = ["svg", "g", "rect", "polyline", "circle", "title"];

/** @type {WeakMap<Node, View>} */
const drawn = new WeakMap();

/**
 * Describes an element, as in h("p.note", {}, "text"). One whose key has changed is made anew.
 * @param {string} selector a tag, and any classes
 * @param {Props} props attributes, handlers such as onclick, and a style of custom properties
 * @param {...(Child | Child[])} children
 * @returns {View}
 */
export function h(selector, props, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: all || null }, children: children.flat() };
}

/**
 * Makes an element's children those that are described. A child that is left out still holds its place.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  children.forEach((child, i) => {
    const old = parent.childNodes[i];
    const node = child && typeof child === "object" ? element(old, child) : text(old, child || "");
    if (!old) {
      parent.append(node);
    } else if (old !== node) {
      old.replaceWith(node);
    }
  });
  while (parent.childNodes.length > children.length) {
    parent.lastChild?.remove();
  }
}

/**
 * @param {Node | undefined} old
 * @param {string} content
 */
function text(old, content) {
  return old instanceof Text && old.data === content ? old : new Text(content);
}

/**
 * @param {Node | undefined} old
 * @param {View} view
 */
function element(old, view) {
  const before = old && drawn.get(old);
  const stays = before?.tag === view.tag && before.props.key === view.props.key;
  const node = /** @type {HTMLElement | SVGElement} */ (stays ? old : create(view.tag));
  patch(node, view.children);
  for (const name of Object.keys({ ...(stays ? before.props : {}), ...view.props })) {
    assign(node, name, view.props[name]);
  }
  drawn.set(node, view);
  return node;
}

/** @param {string} tag */
function create(tag) {
  return svgTags.includes(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}

/**
 * @param {HTMLElement | SVGElement} node
 * @param {string} name
 * @param {unknown} value
 */
function assign(node, name, value) {
  if (name === "style") {
    node.style.cssText = "";
    for (const [property, setting] of Object.entries(value ?? {})) {
      node.style.setProperty(property, String(setting));
    }
  } else if (name.startsWith("on") || name === "value" || name === "checked") {
    if (Reflect.get(node, name) !== value) {
      Reflect.set(node, name, value ?? null);
    }
  } else if (value === null || value === undefined || name === "key") {
    node.removeAttribute(name);
  } else if (node.getAttribute(name) !== String(value)) {
    node.setAttribute(name, String(value));
  }
}

/**
 * Returns the value of the control that an event came from.
 * @param {Event} event
 */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}
