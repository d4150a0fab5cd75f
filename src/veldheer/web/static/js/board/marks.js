/** What is drawn on cells besides pieces: the last move, check, effects, destinations and hints. */

/** @import { Spot } from "./dom.js" */
import { distance, svg } from "./dom.js";

/** @typedef {Pick<Step, "from" | "cell" | "symbol">} Pointing */

/**
 * A review's comment or a premove: arrows, and a sign on the last move. board.css has the tones.
 * @typedef {{steps: Pointing[], tone: string, badge: {sign: string, tone: string} | null}} Remark
 */

const TURNING_ARROW = "M6.5 4.5A8 8 0 1 1 6.5-4.5M8-10V-3.5H1.5";
const SIGNS = {
  news: "M0-9L2.6-3.2L9-2.6L4.2 1.6L5.6 8L0 4.6L-5.6 8L-4.2 1.6L-9-2.6L-2.6-3.2Z",
  barred: "M-6-6L6 6M6-6L-6 6",
};
const APPLE =
  '<path d="M0-19C12-30 33-23 32-1C31 19 16 37 0 30C-16 37-31 19-32-1C-33-23-12-30 0-19Z"/>' +
  '<path class="is-leaf" d="M0-19C-2-34 8-42 21-39C20-28 11-22 0-19Z"/>';
const IN_CORNER = "translate(26 -24) scale(.62)";
const SHAPES = {
  square: {
    whole: '<path d="M-50-50H50V50H-50Z"/>',
    ring: '<rect x="-46" y="-46" width="92" height="92" rx="14"/>',
    taking: '<path d="M-50-50h30l-30 30ZM50-50v30l-30-30ZM50 50h-30l30-30ZM-50 50v-30l30 30Z"/>',
  },
  hexagon: {
    whole: '<path d="M-28.9-50H28.9L57.7 0L28.9 50H-28.9L-57.7 0Z"/>',
    ring: '<circle r="48"/>',
    taking: '<path class="is-ring" d="M-26-45H26L52 0L26 45H-26L-52 0Z"/>',
  },
  point: {
    whole: '<circle r="50"/>',
    ring: '<circle r="48"/>',
    taking: '<circle class="is-ring" r="45"/>',
  },
};
const HIGHLIGHTED = ["move", "capture", "check"];
/** @type {WeakMap<Element, string>} */
const drawnEffects = new WeakMap();

/**
 * @param {Element} layer
 * @param {Spot | undefined} spot
 * @param {string} className
 * @param {string} markup
 */
function stamp(layer, spot, className, markup) {
  if (!spot) return;
  const transform = `translate(${spot.x} ${spot.y})`;
  svg("g", { class: className, transform }, layer).innerHTML = markup;
}

/**
 * @param {Element} layer under the pieces
 * @param {Drawing} drawing
 * @param {Pick<Position, "last" | "check">} position
 * @param {string | undefined} selected
 */
export function drawHighlights(layer, drawing, { last, check }, selected) {
  const { cells, marks } = drawing;
  layer.replaceChildren();
  const arrivals = new Set(
    last.filter(({ action }) => action === "move" || action === "place").map(({ cell }) => cell),
  );
  for (const cell of new Set(last.flatMap((step) => [step.from, step.cell]))) {
    const mark = arrivals.has(cell) ? marks.arrival : marks.origin;
    stamp(layer, cells[cell ?? ""], "board-last", mark);
  }
  stamp(layer, cells[selected ?? ""], "board-selected", SHAPES[drawing.cell_shape].whole);
  stamp(layer, cells[check ?? ""], "board-check", marks.check);
}

/**
 * An apple on an empty cell, and a glow under a piece.
 * @param {Element} layer under the pieces
 * @param {Drawing} drawing
 * @param {string[]} targets
 * @param {Record<string, string>} pieces
 */
export function drawTargets(layer, { cells, cell_shape }, targets, pieces) {
  layer.replaceChildren();
  for (const cell of targets) {
    // A figure that is printed on the cell must stay in view. The cell's label names it.
    const apple = cells[cell]?.label === cell ? APPLE : `<g transform="${IN_CORNER}">${APPLE}</g>`;
    if (cell in pieces) stamp(layer, cells[cell], "board-prey", SHAPES[cell_shape].whole);
    else stamp(layer, cells[cell], "board-apple", apple);
  }
}

/**
 * A ring with a star where a rule fired, and one with a cross where it could not.
 * @param {Element} layer over the pieces
 * @param {Drawing} drawing
 * @param {Story["lines"]} lines
 */
export function drawEffects(layer, { cells, cell_shape }, lines) {
  const { ring } = SHAPES[cell_shape];
  /** @type {Map<string, string>} */
  const marks = new Map();
  for (const { rule, cells, barred, is_news } of lines) {
    // The highlights under the pieces show a plain move and check.
    if (!HIGHLIGHTED.includes(rule)) {
      for (const cell of cells)
        if (is_news || !marks.has(cell)) marks.set(cell, is_news ? "news" : "plain");
    }
    for (const cell of barred) marks.set(cell, "barred");
  }
  // Drawing them again would start their animation again.
  const key = JSON.stringify([...marks].map(([cell, kind]) => [cells[cell], kind]));
  if (drawnEffects.get(layer) === key) return;
  drawnEffects.set(layer, key);
  layer.replaceChildren();
  for (const [cell, kind] of marks) {
    const sign = kind === "plain" ? "" : SIGNS[kind === "news" ? "news" : "barred"];
    const badge =
      sign && `<g transform="translate(-32 -32)"><circle r="15"/><path d="${sign}"/></g>`;
    stamp(layer, cells[cell], `board-effect is-${kind}`, ring + ring + badge);
    layer.lastElementChild?.setAttribute("data-at", cell);
  }
}

/**
 * @param {Element} layer over the pieces
 * @param {Drawing} drawing
 * @param {Map<string, boolean>} destinations each with whether something is there to take
 * @param {Set<string>} turnable
 * @param {boolean} isPlacing a piece that comes back on one of a few cells
 */
export function drawOffers(layer, { cells, cell_shape }, destinations, turnable, isPlacing) {
  layer.replaceChildren();
  const { taking } = SHAPES[cell_shape];
  const free = isPlacing ? '<circle class="is-berth" r="30"/>' : '<circle r="15"/>';
  for (const [cell, isTaking] of destinations) {
    stamp(layer, cells[cell], "board-destination", isTaking ? taking : free);
  }
  const handle = `<g transform="translate(32 -32)"><circle r="16"/><path d="${TURNING_ARROW}"/></g>`;
  for (const cell of turnable) stamp(layer, cells[cell], "board-handle", handle);
}

/**
 * An arrow for a move; for another step a ring, with a small picture of the outcome.
 * @param {Element} layer
 * @param {Drawing} drawing
 * @param {Pointing[]} steps
 */
export function drawHint(layer, drawing, steps) {
  layer.replaceChildren();
  for (const step of steps) {
    const [from, to] = [drawing.cells[step.from ?? ""], drawing.cells[step.cell ?? ""]];
    if (from && to) {
      const tip = distance(from, to) - 6;
      const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
      const shape = `M26-8H${tip - 34}V-23L${tip} 0L${tip - 34} 23V8H26Z`;
      stamp(layer, from, "board-hint", `<path d="${shape}" transform="rotate(${degrees})"/>`);
    } else {
      const outcome = drawing.pieces[step.symbol ?? ""]?.svg ?? "";
      stamp(layer, to, "board-hint", '<circle r="46"/>');
      if (!outcome) continue;
      const plate = `<circle class="board-plate" r="56"/>${outcome}`;
      stamp(layer, to, "", `<g transform="translate(-28 28) scale(.45)">${plate}</g>`);
    }
  }
}

/**
 * @param {Element} layer
 * @param {Drawing} drawing
 * @param {Step[]} last
 * @param {Remark | null} remark
 */
export function drawRemark(layer, drawing, last, remark) {
  layer.replaceChildren();
  if (!remark) return;
  const { steps, tone, badge } = remark;
  drawHint(svg("g", { class: "board-remark", "data-tone": tone }, layer), drawing, steps);
  const moved = last.find(({ action }) => action === "move") ?? last[0];
  const spot = drawing.cells[moved?.cell ?? ""];
  if (!badge || !spot) return;
  const transform = `translate(${spot.x + 29} ${spot.y - 29})`;
  const group = svg("g", { class: "board-badge", "data-tone": badge.tone, transform }, layer);
  svg("circle", { r: 20 }, group);
  svg("text", { y: 9 }, group).textContent = badge.sign;
}
