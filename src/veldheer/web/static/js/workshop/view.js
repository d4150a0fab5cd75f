/** Describes elements, and changes those on the page to match, so that focus and typing survive. */

/** @import {Content, Description} from "./types" */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Description>} */
const shown = new WeakMap();

/**
 * A child that is left out keeps its place, so that those after it are not built anew.
 * @param {Content} content
 * @returns {(Description | string)[]}
 */
const flattened = (content) =>
  Array.isArray(content) ? content.flatMap(flattened) : [content || ""];

/**
 * Props are attributes, but for `on…`, `value`, `checked`, `css`, `key` and the server's `markup`.
 * @param {string} tag with classes, as in "p.muted"
 * @param {Record<string, unknown>} props
 * @param {...Content} children
 * @returns {Description}
 */
export function h(tag, props, ...children) {
  const [name, ...classes] = tag.split(".");
  const own = classes.length ? { class: classes.join(" ") } : {};
  const type = name === "button" ? { type: "button" } : {};
  return { tag: name, props: { ...own, ...type, ...props }, children: flattened(children) };
}

/**
 * @param {Element} parent
 * @param {Content} content
 */
export function render(parent, content) {
  const children = flattened(content);
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
  const nodes = [...parent.childNodes];
  for (const [index, child] of children.entries()) {
    const old = nodes[index];
    const node = old && fits(old, child) ? old : created(parent, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  }
}

/**
 * @param {Node} node
 * @param {Description | string} child
 */
function fits(node, child) {
  if (typeof child === "string") return node instanceof Text;
  const old = shown.get(node);
  return old?.tag === child.tag && old.props.key === child.props.key;
}

/**
 * @param {Element} parent
 * @param {Description | string} child
 */
function created(parent, child) {
  if (typeof child === "string") return new Text();
  const isSvg = child.tag === "svg" || parent instanceof SVGElement;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Description} description
 */
function update(element, description) {
  const old = shown.get(element)?.props ?? {};
  const { props } = description;
  shown.set(element, description);
  for (const name of Object.keys({ ...old, ...props })) {
    if (old[name] !== props[name]) setProp(element, name, props[name]);
  }
  if (props.markup === undefined) render(element, description.children);
  if ("checked" in props) Reflect.set(element, "checked", props.checked);
  const isTypedIn = element === document.activeElement && "onblur" in props;
  if ("value" in props && !isTypedIn) Reflect.set(element, "value", props.value);
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 */
function setProp(element, name, value) {
  if (name === "key" || name === "checked" || name === "value") return;
  if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
  else if (name === "markup") element.innerHTML = String(value ?? "");
  else if (name === "css") element.style.cssText = String(value ?? "");
  else if (value === undefined || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else element.setAttribute(name, String(value));
}
