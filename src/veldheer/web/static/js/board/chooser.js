/** A choice among steps on one cell: a row of promotions, or a dial of facings. */

import { t } from "../i18n.js";
/** @import { Spot } from "./dom.js" */
import { make } from "../page.js";
import { picture } from "./dom.js";
import { takeArrow } from "./keyboard.js";
import { promotionName, stepName } from "./words.js";

export class Chooser {
  /** @type {HTMLElement | null} */
  #element = null;
  /** @type {Step[]} */
  steps = [];
  /** What to ask in words, where the pictures do not tell it. */
  question = "";
  #parent;
  #onChoice;

  /**
   * @param {HTMLElement} parent
   * @param {(step: Step) => void} onChoice
   */
  constructor(parent, onChoice) {
    this.#parent = parent;
    this.#onChoice = onChoice;
  }

  /**
   * @param {Drawing} drawing
   * @param {Step[]} steps
   * @param {{isFlipped: boolean, standing: string | undefined}} view with the piece as it is now
   */
  open(drawing, steps, { isFlipped, standing }) {
    this.close();
    const spot = drawing.cells[steps[0]?.cell ?? ""];
    if (!spot) return;
    const isDial = steps.every((step) => step.action !== "move" && step.facing !== null);
    const element = make("div", `board-chooser ${isDial ? "is-dial" : "is-row"}`);
    element.setAttribute("role", "group");
    const canStay = !isDial && steps.some(({ symbol }) => symbol === standing);
    if (canStay) this.question = t("Promote, or stay as it is?");
    element.ariaLabel = this.question || (isDial ? t("Choose a facing") : t("Choose a piece"));
    element.style.setProperty("--x", `${(100 * spot.x) / drawing.width}%`);
    element.style.setProperty("--y", `${(100 * spot.y) / drawing.height}%`);
    element.style.setProperty("--count", String(steps.length));
    if (isDial && standing) {
      element.append(make("div", "board-hub", picture(drawing.pieces[standing]?.svg ?? "")));
    }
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
      // Each handle lies where the piece would then point.
      button.style.setProperty("--angle", `${45 * eighths(step)}deg`);
      button.addEventListener("click", (event) => {
        // The second half of a double click lands on a choice that has only just appeared.
        const isMouse = event instanceof PointerEvent && event.pointerType === "mouse";
        if (!isMouse || event.detail < 2) this.#onChoice(step);
      });
      return button;
    });
    element.addEventListener("keydown", (event) => {
      const way = takeArrow(event);
      const index = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
      if (way) buttons.at((index + way.x + way.y) % buttons.length)?.focus();
    });
    element.append(...buttons);
    this.#element = this.#parent.appendChild(element);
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
