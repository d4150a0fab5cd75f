/** The pieces to choose from while setting up, with the facings of the chosen one. */

import { picture } from "../board/dom.js";
import { byId, make, makeButton } from "../page.js";
import { onClick, setUsable } from "./page.js";

/** @param {string} symbol "s(4)" gives "s": the kind, in its owner's case. */
const kindOf = (symbol) => symbol.replace(/\(.*/, "");

export class Palette {
  /** @type {string | null} The symbol to place; null is the eraser. */
  chosen = null;
  /** @type {Drawing["pieces"]} */
  #pieces = {};

  constructor() {
    onClick("eraser", () => this.#choose(null));
  }

  /**
   * @param {Drawing} drawing
   * @param {string | null} [chosen]
   */
  fill({ pieces, start_fen, has_drops }, chosen = Object.keys(pieces)[0] ?? null) {
    this.#pieces = pieces;
    byId("hand-tools").hidden = !has_drops;
    const rows = ["white", "black"].map((color) => {
      const own = Object.keys(pieces).filter((symbol) => pieces[symbol]?.color === color);
      // One of each kind, facing as it does at the start.
      const firsts = own.filter((symbol) => {
        const facings = this.#facingsOf(symbol);
        return symbol === (facings.find((other) => start_fen.includes(other)) ?? facings[0]);
      });
      return this.#row(firsts);
    });
    byId("palette").replaceChildren(...rows);
    this.chosen = null;
    this.#choose(chosen);
  }

  /** @param {string} symbol */
  #facingsOf(symbol) {
    return Object.keys(this.#pieces).filter((other) => kindOf(other) === kindOf(symbol));
  }

  /** @param {string[]} symbols */
  #row(symbols) {
    return make("div", "", ...symbols.map((symbol) => this.#button(symbol)));
  }

  /** @param {string} symbol */
  #button(symbol) {
    const { name = "", svg = "" } = this.#pieces[symbol] ?? {};
    const button = makeButton("button", () => this.#choose(symbol), picture(svg));
    button.dataset.symbol = symbol;
    button.title = button.ariaLabel = name;
    return button;
  }

  /** @param {string | null} symbol */
  #choose(symbol) {
    const kind = kindOf(symbol ?? "");
    if (!symbol || kind !== kindOf(this.chosen ?? "")) {
      const facings = symbol ? this.#facingsOf(symbol) : [];
      byId("facings").replaceChildren(this.#row(facings));
      byId("facings").hidden = facings.length < 2;
    }
    this.chosen = symbol;
    const canBeInHand = Boolean(this.#pieces[symbol ?? ""]?.can_be_in_hand);
    for (const id of ["hand-more", "hand-fewer"]) setUsable(id, canBeInHand);
    byId("eraser").ariaPressed = String(symbol === null);
    for (const button of byId("palette").querySelectorAll("button")) {
      button.ariaPressed = String(kindOf(button.dataset.symbol ?? "") === kind);
    }
    for (const button of byId("facings").querySelectorAll("button")) {
      button.ariaPressed = String(button.dataset.symbol === symbol);
    }
  }
}
