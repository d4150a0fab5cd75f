/** The solution to walk through, with the ways to go on from each of its positions. */

import { moveCode } from "../board/notation.js";
import { t } from "../i18n.js";
import { byId, makeButton, otherColor } from "../page.js";

/**
 * @import { PuzzleView } from "#server"
 * @import { Board } from "../board/board.js"
 */

/** @param {Position[]} positions from the puzzle's start on */
export const turnsTo = (positions) => positions.slice(1).map(({ last_turn }) => last_turn ?? "");

/**
 * @param {Drawing} drawing
 * @param {Position} position after the turn
 */
export const codeOf = (drawing, { last_san, turn }) =>
  moveCode(drawing, last_san ?? "", otherColor(turn));

export class Replay {
  #game;
  #puzzle;
  #positions;
  #board;
  #index;
  #isPlaying = false;

  /**
   * @param {string} game
   * @param {PuzzleView} puzzle
   * @param {Position[]} positions
   * @param {Board} board
   */
  constructor(game, puzzle, positions, board) {
    this.#game = game;
    this.#puzzle = puzzle;
    this.#positions = positions;
    this.#board = board;
    this.#index = positions.length - 1;
    this.drawTurns();
  }

  drawTurns() {
    const buttons = this.#positions.map((position, index) => {
      const visit = () => {
        this.stop();
        this.#show(index);
      };
      const label = index ? codeOf(this.#board.drawing, position) : t("Position");
      return makeButton("button", visit, label);
    });
    byId("line").replaceChildren(...buttons);
    this.#mark();
  }

  /**
   * @param {number} first
   * @param {() => Promise<unknown>} pause
   */
  async playFrom(first, pause) {
    this.#isPlaying = true;
    for (let index = first; this.#isPlaying && index < this.#positions.length; index++) {
      this.#show(index);
      await pause();
    }
  }

  stop() {
    this.#isPlaying = false;
  }

  /** @param {number} index */
  #show(index) {
    const position = this.#positions[index] ?? this.#puzzle.position;
    const line = { fen: this.#puzzle.fen, moves: turnsTo(this.#positions.slice(0, index + 1)) };
    this.#board.show(position, { line, animate: index === this.#index + 1 });
    if (index % 2) this.#board.showRemark({ steps: position.last, tone: "good", badge: null });
    this.#index = index;
    this.#mark();
  }

  #mark() {
    for (const [index, button] of [...byId("line").children].entries()) {
      button.setAttribute("aria-current", String(index === this.#index));
    }
    const [game, { fen, position }] = [this.#game, this.#puzzle];
    const shown = this.#positions[this.#index] ?? position;
    const side = position.turn;
    // Where the game is over, the puzzle itself is the position to play from.
    const start = { game, fen: (shown.ending ? null : shown.fen) ?? fen, side };
    byId("play-on", HTMLAnchorElement).href = `/?${new URLSearchParams(start)}`;
    const moves = turnsTo(this.#positions).join(" ");
    const study = { game, fen, moves, turns: String(this.#index), side };
    byId("analyse", HTMLAnchorElement).href = `/analysis?${new URLSearchParams(study)}`;
  }
}
