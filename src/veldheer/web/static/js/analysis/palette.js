/** The pieces to choose from while setting up, with the facings of the chosen one. */

import { byId } from "../page.js";
import { make, onClick, setUsable } from "./page.js";

/** @typedef {import("./game_view.js").Board["drawing"]["pieces"]} Pieces */

/** @param {string} symbol "s(4)" gives "s": the kind, in its owner's case. */
const kindOf = (symbol) => symbol.replace(/\(.*/, "");

export class Palette {
  /** @type {string | null} The symbol to place; null is the eraser. */
  chosen = null;
  /** @type {Pieces} */
  #pieces = {};

  constructor() {
    onClick("eraser", () => this.#choose(null));
  }

  /**
   * @param {import("../types.js").Drawing} drawing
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
      const row = make("div");
      row.append(...firsts.map((symbol) => this.#button(symbol)));
      return row;
    });
    byId("palette").replaceChildren(...rows);
    this.chosen = null;
    this.#choose(chosen);
  }

  /** @param {string} symbol */
  #facingsOf(symbol) {
    return Object.keys(this.#pieces).filter((other) => kindOf(other) === kindOf(symbol));
  }

  /** @param {string} symbol */
  #button(symbol) {
    const { name = "", svg = "" } = this.#pieces[symbol] ?? {};
    const button = make("button", "button");
    button.type = "button";
    button.dataset.symbol = symbol;
    button.title = name;
    button.ariaLabel = button.title;
    button.innerHTML = `<svg viewBox="-50 -50 100 100" aria-hidden="true">${svg}</svg>`;
    button.addEventListener("click", () => this.#choose(symbol));
    return button;
  }

  /** @param {string | null} symbol */
  #choose(symbol) {
    const kind = kindOf(symbol ?? "");
    if (!symbol || kind !== kindOf(this.chosen ?? "")) {
      const facings = symbol ? this.#facingsOf(symbol) : [];
      const row = make("div");
      row.append(...facings.map((other) => this.#button(other)));
      byId("facings").replaceChildren(row);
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
