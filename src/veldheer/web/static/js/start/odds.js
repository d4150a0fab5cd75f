// A small board on which the stronger player picks the pieces to do without.
import { fetchPosition } from "../api.js";
import { t } from "../i18n.js";
import { byId, make, setText } from "../page.js";

/** @typedef {Position["pieces"]} Pieces */

/**
 * Where the same piece stands in another start: the second rook stays the second rook.
 * @param {string} cell
 * @param {Pieces} before
 * @param {Pieces} after
 */
function followed(cell, before, after) {
  const [old, now] = [before, after].map((pieces) =>
    Object.keys(pieces).filter((other) => pieces[other] === before[cell]),
  );
  return old.length === now.length ? [now[old.indexOf(cell)]] : [];
}

export class OddsPicker {
  /** @type {Set<string>} */
  #removed = new Set();
  /** @type {Pieces} */
  #pieces = {};
  #start = "";
  #shown = Promise.resolve();

  get cells() {
    return [...this.#removed];
  }

  clear() {
    this.#removed = new Set();
    this.#start = "";
    byId("odds-board").replaceChildren();
    setText(byId("odds-summary"), "");
  }

  /**
   * Resolves once `cells` are those of this start.
   * @param {string} game
   * @param {string | null} fen
   */
  show(game, fen) {
    const start = `${game} ${fen}`;
    if (start === this.#start) return this.#shown;
    this.#start = start;
    this.#shown = this.#draw(game, fen, start).catch((error) => {
      this.#start = "";
      throw error;
    });
    return this.#shown;
  }

  /**
   * @param {string} game
   * @param {string | null} fen
   * @param {string} start
   */
  async #draw(game, fen, start) {
    // Few games start with odds, so the board's code is fetched only now.
    const { createBoard } = await import("../board/board.js");
    const position = await fetchPosition({ game, fen });
    if (start !== this.#start) return;
    const isFirst = !byId("odds-board").hasChildNodes();
    const removed = new Set(
      this.cells.flatMap((cell) => followed(cell, this.#pieces, position.pieces)),
    );
    this.#removed = removed;
    this.#pieces = position.pieces;
    const element = make("div");
    byId("odds-board").replaceChildren(element);
    const board = await createBoard(element, {
      game,
      orientation: "white",
      compact: true,
      label: t("Pieces to leave out"),
      onCell(cell) {
        const piece = board.drawing.pieces[position.pieces[cell] ?? ""];
        if (!piece || piece.is_king) return;
        if (!removed.delete(cell)) removed.add(cell);
        showChoice();
      },
    });

    function showChoice() {
      const pieces = Object.entries(position.pieces);
      const names = pieces
        .filter(([cell]) => removed.has(cell))
        .map(([cell, symbol]) => `${board.drawing.pieces[symbol]?.name} (${cell})`);
      board.showPieces(Object.fromEntries(pieces.filter(([cell]) => !removed.has(cell))));
      const summary = names.length
        ? t("Left out: {pieces}", { pieces: names.join("; ") })
        : t("Pick the pieces to leave out. Pick a cell again to put its piece back.");
      setText(byId("odds-summary"), summary);
    }

    board.show(position, { line: { fen, moves: [] }, movable: false });
    board.setEditing(true);
    showChoice();
    if (isFirst) element.scrollIntoView({ block: "nearest" });
  }
}
