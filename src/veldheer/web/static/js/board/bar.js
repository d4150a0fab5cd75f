/** The strip under the board: what to do or why not, and the buttons of a turn. */

import { t } from "../i18n.js";
import { html } from "./dom.js";

export class Bar {
  element = html("div", "board-bar");
  #message = html("p", "board-message", this.element);
  #actions = html("div", "board-actions", this.element);
  back = html("button", "button board-back", this.#actions);
  end = html("button", "button primary board-end", this.#actions);
  #voice = html("div", "visually-hidden board-voice", this.element);

  constructor() {
    this.back.textContent = t("Take step back");
    this.end.textContent = t("End turn");
    this.end.dataset.step = "end";
    this.#voice.setAttribute("aria-live", "polite");
  }

  /** @param {{text: string, isRefusal: boolean, canGoBack: boolean, canEnd: boolean}} state */
  show({ text, isRefusal, canGoBack, canEnd }) {
    this.#message.textContent = text;
    this.#message.classList.toggle("is-refusal", isRefusal);
    this.back.hidden = !canGoBack;
    this.end.hidden = !canEnd;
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
