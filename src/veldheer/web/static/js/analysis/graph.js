/** Who was ahead after each turn. It is also a slider that goes through the game. */

import { t } from "../i18n.js";
import { byId } from "../page.js";
import { badge, numbered, verdictOf } from "./judgement.js";

/** @import { TreeNode } from "./tree.js" */

// A finger that lands this near to a mark means that mark.
const REACH_PIXELS = 14;
// Less movement than this is a tap, or the start of scrolling the page.
const TREMBLE_PIXELS = 8;

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(2)}%`;

export class Graph {
  #element = byId("review-graph");
  #plot = byId("review-plot");
  /** @type {TreeNode[]} The start, and the main line. */
  #nodes = [];
  #index = 0;

  /** @param {(node: TreeNode) => void} onChoose */
  constructor(onChoose) {
    const choose = (/** @type {number} */ index) => {
      const node = this.#nodes[index];
      if (node) onChoose(node);
    };
    let [isDragging, pressedAt] = [false, 0];
    this.#element.addEventListener("pointerdown", (event) => {
      [isDragging, pressedAt] = [false, event.clientX];
      this.#element.setPointerCapture(event.pointerId);
    });
    this.#element.addEventListener("pointermove", (event) => {
      if (!this.#element.hasPointerCapture(event.pointerId)) return;
      isDragging ||= Math.abs(event.clientX - pressedAt) > TREMBLE_PIXELS;
      const index = this.#indexAt(event.clientX, 0);
      if (isDragging && index !== this.#index) choose(index);
    });
    this.#element.addEventListener("click", (event) => {
      if (!isDragging) choose(this.#indexAt(event.clientX, REACH_PIXELS));
    });
    this.#element.addEventListener("keydown", (event) => {
      const index = this.#indexFor(event.key);
      if (index === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      choose(index);
    });
  }

  /** @param {TreeNode[]} nodes the start and the main line; the graph ends where the review does */
  draw(nodes) {
    this.#nodes = nodes;
    const points = [];
    const badges = [];
    const reviewed = [];
    for (const [index, { turn }] of nodes.entries()) {
      const standing = index ? turn.review?.after : nodes[1]?.turn.review?.before;
      // A turn may have been skipped, and the line then goes straight past it.
      if (!standing) continue;
      const [x, y] = [this.#shareOf(index), 1 - standing.expectation];
      reviewed.push(x);
      points.push(`${x.toFixed(4)} ${y.toFixed(3)}`);
      if (!turn.review?.mark) continue;
      const shown = badge(turn.review.mark);
      shown.style.setProperty("left", percent(x));
      shown.style.setProperty("top", percent(y));
      badges.push(shown);
    }
    const [start, end] = [reviewed[0], reviewed.at(-1)];
    const [black, white] = this.#plot.querySelectorAll("path");
    black?.setAttribute("d", points.length ? `M${start} 0H${end}V1H${start}Z` : "");
    white?.setAttribute("d", points.length ? `M${start} 1L${points.join("L")}V1Z` : "");
    byId("review-badges").replaceChildren(...badges);
    this.#element.ariaValueMax = String(nodes.length - 1);
  }

  /** @param {TreeNode} node in a variation, the cursor stands where that leaves the game */
  mark(node) {
    let onLine = node;
    const start = this.#nodes[0]?.ply ?? 0;
    while (onLine.parent && this.#nodes[onLine.ply - start] !== onLine) onLine = onLine.parent;
    this.#index = onLine.ply - start;
    byId("review-cursor").style.setProperty("left", percent(this.#shareOf(this.#index)));
    const verdict = onLine.turn.review ? verdictOf(onLine.turn.review) : "";
    this.#element.ariaValueNow = String(this.#index);
    this.#element.ariaValueText = this.#index ? `${numbered(onLine)} ${verdict}` : t("The start");
  }

  /** @param {number} index */
  #shareOf(index) {
    return index / Math.max(this.#nodes.length - 1, 1);
  }

  #markedIndexes() {
    return this.#nodes.flatMap((node, index) => (node.turn.review?.mark ? [index] : []));
  }

  /**
   * @param {number} x in the window
   * @param {number} reach in pixels
   */
  #indexAt(x, reach) {
    const { left, width } = this.#plot.getBoundingClientRect();
    const last = this.#nodes.length - 1;
    const exact = Math.min(Math.max((x - left) / width, 0), 1) * last;
    const distance = (/** @type {number} */ index) => (Math.abs(index - exact) * width) / last;
    const near = this.#markedIndexes().filter((index) => distance(index) <= reach);
    return near.sort((one, other) => distance(one) - distance(other))[0] ?? Math.round(exact);
  }

  /** @param {string} key */
  #indexFor(key) {
    const [here, marked] = [this.#index, this.#markedIndexes()];
    /** @type {Record<string, number>} */
    const targets = {
      ArrowLeft: here - 1,
      ArrowDown: here - 1,
      ArrowRight: here + 1,
      ArrowUp: here + 1,
      Home: 0,
      End: this.#nodes.length - 1,
      PageUp: marked.filter((index) => index < here).pop() ?? here,
      PageDown: marked.find((index) => index > here) ?? here,
    };
    return targets[key];
  }
}
