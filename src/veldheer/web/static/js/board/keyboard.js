/** Arrow keys, by where things lie on the screen, so that any shape of board works. */

/** @import { Spot } from "./dom.js" */

/** @type {Record<string, Spot>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * @param {Record<string, Spot>} cells
 * @param {Spot} from
 * @param {Spot} way
 */
function neighbour(cells, from, way) {
  let [best, lowest] = ["", Number.POSITIVE_INFINITY];
  for (const [name, { x, y }] of Object.entries(cells)) {
    const along = (x - from.x) * way.x + (y - from.y) * way.y;
    const aside = (y - from.y) * way.x - (x - from.x) * way.y;
    // Between two equal neighbours it keeps to the right, so that the opposite key leads back.
    const cost = Math.hypot(along, aside) + Math.abs(aside) / 2 - aside / 100;
    if (along > 1 && cost < lowest) [best, lowest] = [name, cost];
  }
  return best;
}

/**
 * @param {KeyboardEvent} event
 * @returns {Spot | null} the arrow's way, if the key is a plain arrow; the page does not get it
 */
export function takeArrow(event) {
  const way = ARROWS[event.key];
  if (!way || event.altKey || event.ctrlKey || event.metaKey) return null;
  event.preventDefault();
  event.stopPropagation();
  return way;
}

/** @param {import("./surface.js").Surface} surface */
export function followArrows(surface) {
  surface.cells.addEventListener("keydown", (event) => {
    const { cells } = surface.drawing;
    const from = event.target instanceof HTMLElement && cells[event.target.dataset.cell ?? ""];
    const way = from && takeArrow(event);
    if (from && way) surface.buttons.get(neighbour(cells, from, way))?.focus();
  });
}
