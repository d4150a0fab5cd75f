/** Has the mistakes of a review made into the reader's own puzzles. */

import { api } from "../api.js";
import { t } from "../i18n.js";
import { byId, make } from "../page.js";
import { moverOf } from "./judgement.js";
import { onClick, setUsable } from "./page.js";

/**
 * @import { KeptMistake } from "#server"
 * @import { GameView } from "./game_view.js"
 * @import { Tree } from "./tree.js"
 */

/** @type {Color[]} */
const COLORS = ["white", "black"];

export class OwnPuzzles {
  /** @type {Tree | null} The one that the words are about. */
  #tree = null;
  #isBusy = false;
  #view;

  /** @param {GameView} view */
  constructor(view) {
    this.#view = view;
    for (const color of COLORS) onClick(`keep-${color}`, () => this.#keep(color));
  }

  /** In a played game with one seat of the reader's, it is clear whose mistakes are meant. */
  async keepUnasked() {
    const { tree, shelf } = this.#view;
    const { origin } = shelf.game.study;
    if (!origin) return;
    // The game may have been deleted since.
    const tokens = await api("GET", `/api/games/${origin}/tokens`).catch(() => ({}));
    const [seat, other] = COLORS.filter((color) => color in tokens);
    if (seat && !other && tree === this.#view.tree) await this.#keep(seat);
  }

  /** @param {boolean} isReviewing */
  show(isReviewing) {
    const { tree, board } = this.#view;
    if (this.#tree !== tree) byId("own-puzzles-news").replaceChildren();
    this.#tree = tree;
    const sides = COLORS.filter((color) => this.#mistakes(color).length);
    byId("own-puzzles").hidden = isReviewing || !sides.length;
    for (const color of COLORS) {
      const side = board.drawing.sides[color];
      byId(`keep-${color}`).textContent = t("Mistakes of {side}", { side });
      setUsable(`keep-${color}`, !this.#isBusy && sides.includes(color));
    }
  }

  /** @param {Color} color */
  #mistakes(color) {
    return this.#view.tree.mainLine().filter((node) => {
      const mark = node.turn.review?.mark;
      return moverOf(node) === color && (mark === "mistake" || mark === "blunder");
    });
  }

  /** @param {Color} color */
  async #keep(color) {
    const [{ tree }, mistakes, news] = [
      this.#view,
      this.#mistakes(color),
      byId("own-puzzles-news"),
    ];
    if (this.#isBusy || !mistakes.length) return;
    const kept = new Set();
    this.#isBusy = true;
    this.show(false);
    news.replaceChildren(t("Making puzzles of the mistakes…"));
    try {
      for (const { parent, turn } of mistakes) {
        const mistake = { ...tree.lineTo(parent ?? tree.root), move: turn.move };
        /** @type {KeptMistake} */
        const { puzzle } = await api("POST", "/api/own-puzzles", mistake);
        if (puzzle) kept.add(puzzle);
      }
    } finally {
      this.#isBusy = false;
      news.replaceChildren();
      this.show(false);
    }
    if (tree === this.#view.tree)
      news.replaceChildren(...outcome(tree, kept.size, mistakes.length));
  }
}

/**
 * @param {Tree} tree
 * @param {number} kept
 * @param {number} count of the mistakes
 */
function outcome(tree, kept, count) {
  if (!kept) return [t("None of these mistakes has one clear answer, as a puzzle must.")];
  const link = make("a", "", t("Solve your puzzles"));
  link.href = `/puzzles/${tree.about.game}?theme=own`;
  const words = t("Mistakes with one clear answer, now among your puzzles: {kept} of {count}.", {
    kept,
    count,
  });
  return [`${words} `, link];
}
