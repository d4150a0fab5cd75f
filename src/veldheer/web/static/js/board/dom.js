/** Small helpers for the board's elements. */

/** @typedef {{x: number, y: number}} Spot */

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Element} [parent]
 */
export function svg(tag, attributes, parent) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  parent?.append(element);
  return element;
}

/**
 * The server's picture of a piece, as an image of its own.
 * @param {string} markup
 */
export function picture(markup) {
  const image = svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" });
  image.innerHTML = markup;
  return image;
}

/**
 * Like `Element.animate`, but still for those who ask for less motion.
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} duration in milliseconds
 * @param {number} [delay]
 */
export function animate(element, frames, duration, delay = 0) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return null;
  return element.animate(frames, { duration, delay, easing: "ease-out", fill: "backwards" });
}

/**
 * @param {Spot} first
 * @param {Spot} second
 */
export function distance(first, second) {
  return Math.hypot(first.x - second.x, first.y - second.y);
}

/**
 * @param {Event} event
 * @param {string} selector
 */
export function targetOf(event, selector) {
  const found = event.target instanceof Element ? event.target.closest(selector) : null;
  return found instanceof HTMLElement ? found : null;
}
