/** The board itself: a picture in layers, with a button over each cell. */

import { t } from "../i18n.js";
/** @import { Spot } from "./dom.js" */
/** @import { Held } from "./steps.js" */
import { make } from "../page.js";
import { distance, svg } from "./dom.js";
import { Pieces } from "./pieces.js";
import { pieceName } from "./words.js";

const CELL = 100;

export class Surface {
  /** @type {Map<string, HTMLButtonElement>} */
  buttons = new Map();
  element = make("div", "board-surface");
  #picture = svg("svg", { class: "board-picture", "aria-hidden": "true" }, this.element);
  #ground = svg("g", {}, this.#picture);
  highlights = svg("g", {}, this.#picture);
  #printing = svg("g", {}, this.#picture);
  targets = svg("g", {}, this.#picture);
  #pieceLayer = svg("g", {}, this.#picture);
  effects = svg("g", {}, this.#picture);
  offers = svg("g", {}, this.#picture);
  remarks = svg("g", {}, this.#picture);
  hints = svg("g", {}, this.#picture);
  cells = this.element.appendChild(make("div", "board-cells"));

  /**
   * @param {Drawing} drawing
   * @param {string} label
   */
  constructor(drawing, label) {
    this.drawing = drawing;
    this.pieces = new Pieces(this.#pieceLayer, drawing);
    // As an application, so that screen readers pass the arrow keys on.
    this.cells.setAttribute("role", "application");
    this.cells.setAttribute("aria-label", label);
    this.cells.setAttribute(
      "aria-description",
      t("Use the arrow keys to go to a cell, Enter to pick up or put down, and Escape to let go."),
    );
    for (const name of Object.keys(drawing.cells)) {
      const button = this.cells.appendChild(make("button", "board-cell"));
      button.dataset.cell = name;
      button.tabIndex = this.buttons.size ? -1 : 0;
      button.addEventListener("focus", () => this.setCursor(name));
      this.buttons.set(name, button);
    }
    this.draw(drawing);
  }

  /**
   * Leaves the board empty.
   * @param {Drawing} drawing of the same game, from either side
   */
  draw(drawing) {
    const { width, height } = drawing;
    this.drawing = drawing;
    this.#picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#ground.innerHTML = drawing.ground;
    this.#printing.innerHTML = drawing.printing;
    this.#pieceLayer.replaceChildren();
    this.pieces = new Pieces(this.#pieceLayer, drawing);
    const spots = Object.values(drawing.cells);
    const isStaggered = spots.some((spot) => Math.round(spot.x - (spots[0]?.x ?? 0)) % CELL !== 0);
    this.cells.classList.toggle("is-staggered", isStaggered);
    this.cells.dataset.shape = drawing.cell_shape;
    for (const [name, { x, y }] of Object.entries(drawing.cells)) {
      const style = this.buttons.get(name)?.style;
      style?.setProperty("left", `${(100 * (x - CELL / 2)) / width}%`);
      style?.setProperty("top", `${(100 * (y - CELL / 2)) / height}%`);
      style?.setProperty("width", `${(100 * CELL) / width}%`);
      style?.setProperty("height", `${(100 * CELL) / height}%`);
    }
  }

  /**
   * @param {Record<string, string>} pieces
   * @param {object} offers
   * @param {string | undefined} offers.selected
   * @param {Map<string, boolean>} offers.destinations
   * @param {Set<string>} offers.turnable
   * @param {string[]} offers.targets
   * @param {(held: Held) => boolean} offers.canLift
   * @param {(held: Held) => boolean} offers.canPremove
   */
  describe(pieces, { selected, destinations, turnable, targets, canLift, canPremove }) {
    for (const [name, button] of this.buttons) {
      const parts = [this.drawing.cells[name]?.label, pieceName(this.drawing, pieces[name])];
      if (targets.includes(name)) parts.push(pieces[name] ? t("marked") : t("an apple"));
      if (name === selected) parts.push(t("picked up"));
      if (destinations.has(name)) parts.push(t("you can go here"));
      if (turnable.has(name)) parts.push(t("can be rotated"));
      button.setAttribute("aria-label", parts.filter(Boolean).join(", "));
      button.classList.toggle("is-destination", destinations.has(name));
      button.classList.toggle("can-lift", canLift({ cell: name }) || turnable.has(name));
      button.classList.toggle("can-premove", canPremove({ cell: name }));
    }
  }

  /**
   * The board is one stop for the Tab key, at this cell.
   * @param {string} cell
   */
  setCursor(cell) {
    for (const [name, button] of this.buttons) button.tabIndex = name === cell ? 0 : -1;
  }

  focus() {
    [...this.buttons.values()]
      .find(({ tabIndex }) => tabIndex === 0)
      ?.focus({ preventScroll: true });
  }

  /** @param {string | null} cell that a carried piece hovers over */
  setHover(cell) {
    for (const [name, button] of this.buttons) button.classList.toggle("is-hovered", name === cell);
  }

  /**
   * From the window's pixels to the drawing's units.
   * @param {Spot} point
   */
  spotAt({ x, y }) {
    const box = this.#picture.getBoundingClientRect();
    const scale = this.drawing.width / (box.width || 1);
    return { x: (x - box.left) * scale, y: (y - box.top) * scale };
  }

  /** @param {Spot} spot */
  cellAt(spot) {
    const [nearest] = Object.entries(this.drawing.cells).sort(
      ([, one], [, other]) => distance(one, spot) - distance(other, spot),
    );
    return nearest && distance(nearest[1], spot) < 0.72 * CELL ? nearest[0] : null;
  }
}
