/** The strip under the board: what to do or why not, and the buttons of a turn. */

import { t } from "../i18n.js";
import { html } from "./dom.js";

export class Bar {
  element = html("div", "board-bar");
  #message = html("p", "board-message", this.element);
  #actions = html("div", "board-actions", this.element);
  back = html("button", "button board-back", this.#actions);
  end = html("button", "button primary board-end", this.#actions);
  declare = html("button", "button primary board-declare", this.#actions);
  #pieceSet = html("label", "tick board-piece-set", this.#actions);
  showsMoves = html("input", "", this.#pieceSet);
  #voice = html("div", "visually-hidden board-voice", this.element);

  constructor() {
    this.back.textContent = t("Take step back");
    this.end.textContent = t("End turn");
    this.end.dataset.step = "end";
    this.declare.textContent = t("Declare the win");
    this.declare.dataset.step = "win";
    this.showsMoves.type = "checkbox";
    this.#pieceSet.append(t("Show how pieces move"));
    this.#pieceSet.hidden = true;
    this.#voice.setAttribute("aria-live", "polite");
  }

  /** @param {import("../types.js").Drawing} drawing */
  offerPieceSets({ piece_set, piece_sets }) {
    this.#pieceSet.hidden = piece_sets.length < 2;
    this.showsMoves.checked = piece_set === "moves";
  }

  /**
   * @param {{text: string, isRefusal: boolean, canGoBack: boolean}} state
   * @param {import("../types.js").Step[]} steps that can be made now
   */
  show({ text, isRefusal, canGoBack }, steps) {
    this.#message.textContent = text;
    this.#message.classList.toggle("is-refusal", isRefusal);
    this.back.hidden = !canGoBack;
    this.end.hidden = !steps.some(({ action }) => action === "end");
    this.declare.hidden = !steps.some(({ action }) => action === "declare");
  }

  /**
   * Adds a line, so that a quick reply does not cut off the turn before it.
   * @param {(string | null | undefined)[]} sentences
   */
  announce(...sentences) {
    const text = sentences.filter(Boolean).join(" ");
    if (!text) return;
    html("div", "", this.#voice).textContent = text;
    if (this.#voice.childElementCount > 3) this.#voice.firstElementChild?.remove();
  }
}
