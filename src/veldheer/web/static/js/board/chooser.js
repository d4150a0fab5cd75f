/** A choice among steps on one cell: a panel of promotions, or a dial of facings. */

import { t } from "../i18n.js";
/** @import { Spot } from "./dom.js" */
/** @import { Surface } from "./surface.js" */
import { make } from "../page.js";
import { distance, picture } from "./dom.js";
import { takeArrow } from "./keyboard.js";
import { placePanel } from "./placing.js";
import { promotionName, stepName } from "./words.js";

const CELL = 100;
const FINGER_PIXELS = 48;
const DOUBLE_TAP = { milliseconds: 500, pixels: 24 };
// What it costs to cover something, as a distance that the panel would rather move away.
const COVERING = { piece: 4 * CELL, neighbour: 100 * CELL, touched: 1000 * CELL };

/** Where and when a finger or the mouse last let go, the latest first. @type {PointerEvent[]} */
let taps = [];
addEventListener("pointerup", (tap) => {
  taps = [tap, ...taps.slice(0, 1)];
});

/** On a crowded board, a choice may have to appear right under the finger. */
function isSecondTap() {
  const [last, before] = taps;
  if (!last || !before) return false;
  const isQuick = last.timeStamp - before.timeStamp < DOUBLE_TAP.milliseconds;
  return isQuick && distance(last, before) < DOUBLE_TAP.pixels;
}

export class Chooser {
  /** @type {HTMLElement | null} */
  #element = null;
  /** @type {Step[]} */
  steps = [];
  /** What to ask in words, where the pictures do not tell it. */
  question = "";
  #surface;
  #onChoice;

  /**
   * @param {Surface} surface
   * @param {(step: Step) => void} onChoice
   */
  constructor(surface, onChoice) {
    this.#surface = surface;
    this.#onChoice = onChoice;
  }

  /**
   * @param {Drawing} drawing
   * @param {Step[]} steps
   * @param {{isFlipped: boolean, standing: string | undefined, occupied: string[]}} view
   *   with the piece as it is now
   */
  open(drawing, steps, { isFlipped, standing, occupied }) {
    this.close();
    const spot = drawing.cells[steps[0]?.cell ?? ""];
    if (!spot) return;
    const isDial = steps.every((step) => step.action !== "move" && step.facing !== null);
    const element = make("div", `board-chooser ${isDial ? "is-dial" : "is-row"}`);
    element.setAttribute("role", "group");
    const canStay = !isDial && steps.some(({ symbol }) => symbol === standing);
    if (canStay) this.question = t("Promote, or stay as it is?");
    else if (!isDial) this.question = t("Choose a piece");
    else if (steps[0]?.action === "rotate")
      this.question = t("Choose how it should face, in the green box.");
    element.ariaLabel = isDial ? t("Choose a facing") : this.question;
    // How a piece should face depends on those around it, so they have to stay in sight.
    this.#place(element, steps.length, spot, isDial ? occupied : []);
    const eighths = (/** @type {Step} */ step) => ((step.facing ?? 0) + (isFlipped ? 4 : 0)) % 8;
    this.steps = isDial ? [...steps].sort((one, other) => eighths(one) - eighths(other)) : steps;
    const buttons = this.steps.map((step) => {
      const button = make(
        "button",
        "board-choice",
        picture(drawing.pieces[step.symbol ?? ""]?.svg ?? ""),
      );
      button.dataset.step = step.text;
      button.title = canStay ? promotionName(drawing, step, standing) : stepName(drawing, step);
      button.setAttribute("aria-label", button.title);
      button.addEventListener("click", (event) => {
        const isByKey = event.detail === 0;
        if (isByKey || !isSecondTap()) this.#onChoice(step);
      });
      return button;
    });
    element.addEventListener("keydown", (event) => {
      const way = takeArrow(event);
      const index = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
      if (way) buttons.at((index + way.x + way.y) % buttons.length)?.focus();
    });
    element.append(...buttons);
    this.#element = this.#surface.element.appendChild(element);
  }

  /**
   * @param {HTMLElement} element
   * @param {number} count of the choices
   * @param {Spot} near the cell that they are about
   * @param {string[]} occupied cells that had better not be covered
   */
  #place(element, count, near, occupied) {
    const surface = this.#surface;
    const { width, height, cells } = surface.drawing;
    const pieces = occupied.flatMap((name) => cells[name] ?? []);
    const touched = [near, ...taps.slice(0, 1).map((tap) => surface.spotAt(tap))];
    const obstacles = [
      ...touched.map((spot) => ({ ...spot, cost: COVERING.touched })),
      ...pieces.map((spot) => {
        const isNeighbour = distance(spot, near) < 1.5 * CELL;
        return { ...spot, cost: isNeighbour ? COVERING.neighbour : COVERING.piece };
      }),
    ];
    const size = Math.max(CELL, (FINGER_PIXELS * width) / (surface.element.clientWidth || width));
    const box = placePanel({ width, height }, { count, size, near }, obstacles);
    Object.assign(element.style, {
      left: `${(100 * box.left) / width}%`,
      top: `${(100 * box.top) / height}%`,
      width: `${(100 * box.width) / width}%`,
      height: `${(100 * box.height) / height}%`,
      gridTemplateColumns: `repeat(${box.columns}, minmax(0, 1fr))`,
    });
    // Like a speech bubble, the panel points at its cell.
    const within = (/** @type {number} */ offset, /** @type {number} */ length) =>
      Math.min(Math.max(offset, 0), length);
    const edge = {
      x: within(near.x - box.left, box.width),
      y: within(near.y - box.top, box.height),
    };
    const angle = Math.atan2(near.y - box.top - edge.y, near.x - box.left - edge.x);
    element.style.setProperty("--tail-x", `${(100 * edge.x) / box.width}%`);
    element.style.setProperty("--tail-y", `${(100 * edge.y) / box.height}%`);
    element.style.setProperty("--tail-angle", `${angle}rad`);
  }

  focus() {
    this.#element?.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {Spot} point in the window */
  stepAt({ x, y }) {
    const text = document.elementFromPoint(x, y)?.closest("[data-step]")?.getAttribute("data-step");
    return this.steps.find((step) => step.text === text);
  }

  close() {
    this.#element?.remove();
    this.#element = null;
    this.steps = [];
    this.question = "";
  }
}
