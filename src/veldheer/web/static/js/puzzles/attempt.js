/** One go at one puzzle. The server knows the solution, and judges each turn. */

import { api } from "../api.js";
import { moveCode } from "../board/notation.js";
import { t } from "../i18n.js";
import { byId, setText } from "../page.js";
import { play } from "../sounds.js";
import { say, showRefusal, showStage } from "./panel.js";
import { codeOf, Replay, turnsTo } from "./replay.js";
import { showStanding } from "./standing.js";

/**
 * @import { PuzzleHint, PuzzleSolution, PuzzleVerdict, PuzzleView, Recorded } from "#server"
 * @import { Board } from "../board/board.js"
 * @import { Stage } from "./panel.js"
 */

// Long enough to see one turn before the next is played.
const TURN_MILLISECONDS = 600;
const RIGHT = { steps: [], tone: "good", badge: { sign: "✓", tone: "good" } };
const WRONG = { steps: [], tone: "blunder", badge: { sign: "✕", tone: "blunder" } };

const pause = () => new Promise((resolve) => setTimeout(resolve, TURN_MILLISECONDS));

export class Attempt {
  /** Whether the server has counted it as solved or missed. */
  isCounted = false;
  #name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  /** @type {Position[]} At the start, and after each right turn and each reply. */
  #positions;
  /** @type {Stage} */
  #stage = "asking";
  /** Rises with whatever makes an answer that is still on its way out of date. */
  #moment = 0;
  #hints = 0;
  #isFlawless = true;
  /** @type {Replay | null} */
  #replay = null;
  /** What is still to be done. */
  #task;
  #game;
  #board;

  /**
   * @param {string} game
   * @param {PuzzleView} puzzle
   * @param {Board} board
   */
  constructor(game, puzzle, board) {
    this.#game = game;
    this.#board = board;
    this.puzzle = puzzle;
    this.#task = puzzle.task;
    this.#positions = [puzzle.position];
    setText(byId("about"), puzzle.note);
    this.redraw();
    this.#ask(false);
  }

  end() {
    this.#moment++;
    this.#replay?.stop();
  }

  /** After the pieces' pictures have changed. */
  redraw() {
    const pieces = Object.values(this.#board.drawing.pieces);
    const own = pieces.filter(({ color }) => color === this.puzzle.position.turn);
    byId("side").innerHTML = (own.find(({ is_king }) => is_king) ?? own[0])?.svg ?? "";
    this.#replay?.drawTurns();
  }

  /** @param {string} turn */
  async play(turn) {
    const moment = ++this.#moment;
    showRefusal("");
    this.#setStage("waiting");
    /** @type {PuzzleVerdict} */
    const verdict = await this.#post("turns", { turn }).catch((error) => {
      if (moment === this.#moment) this.#setStage("asking");
      throw error;
    });
    if (moment !== this.#moment) return;
    this.#note(verdict.recorded);
    if (verdict.is_right) this.#goOn(verdict, moment);
    else this.#refute(verdict, moment);
  }

  retry() {
    if (this.#stage !== "wrong") return;
    this.#moment++;
    this.#ask(false);
  }

  /** First the piece, and then the whole turn. */
  async hint() {
    if (this.#stage !== "asking") return;
    const moment = this.#moment;
    /** @type {PuzzleHint} */
    const { piece, turn, recorded } = await this.#post("hint");
    if (moment !== this.#moment) return;
    this.#note(recorded);
    this.#isFlawless = false;
    this.#board.cancelTurn();
    if (this.#hints++ === 0 && piece) {
      const ring = { from: null, cell: piece.cell, symbol: null };
      this.#board.showRemark({ steps: [ring], tone: "inaccuracy", badge: null });
      say(this.#task, piece.words);
    } else {
      this.#board.showRemark({ steps: [], tone: "good", badge: null });
      this.#board.showHint(turn.steps, turn.story);
      const code = moveCode(this.#board.drawing, turn.text, this.puzzle.position.turn);
      say(this.#task, t("Play {move}.", { move: turn.text }), code);
    }
    setText(byId("hint-label"), t("Show the move"));
  }

  async reveal() {
    if (this.#stage === "waiting") return;
    const moment = ++this.#moment;
    /** @type {PuzzleSolution} */
    const { positions, recorded } = await this.#post("solution");
    if (moment !== this.#moment) return;
    this.#note(recorded);
    const from = this.#positions.length - 1;
    this.#positions.push(...positions);
    say(t("This is the solution."), t("This puzzle will come back later, for another try."));
    await this.#finish("revealed").playFrom(from, pause);
  }

  /** @param {boolean} animate */
  #ask(animate) {
    this.#hints = 0;
    setText(byId("hint-label"), t("Hint"));
    this.#show([], { movable: true, animate });
    const side = this.#board.drawing.sides[this.puzzle.position.turn];
    const own = this.#positions.at(-2);
    if (own) say(t("Right! Now find the next move."), this.#task, codeOf(this.#board.drawing, own));
    else say(this.puzzle.task, t("You play {side}.", { side }));
    this.#setStage("asking");
  }

  /**
   * @param {PuzzleVerdict} verdict
   * @param {number} moment
   */
  async #goOn({ position, reply, explanation }, moment) {
    this.#positions.push(position);
    // It names the last move, which is now another.
    setText(byId("about"), "");
    this.#show([]);
    if (!reply) {
      const praise = this.#isFlawless ? t("Solved. Well done!") : t("Solved!");
      const later = this.#isFlawless ? "" : t("This puzzle will come back later, for another try.");
      say(praise, [position.ending?.text, later].filter(Boolean).join(" "));
      this.#finish("solved");
      if (!position.ending) play("end");
    }
    this.#board.showRemark(RIGHT);
    if (!reply) return;
    await pause();
    if (moment !== this.#moment) return;
    this.#positions.push(reply);
    this.#task = explanation;
    this.#ask(true);
  }

  /**
   * @param {PuzzleVerdict} verdict
   * @param {number} moment
   */
  async #refute({ position, reply, explanation }, moment) {
    this.#isFlawless = false;
    this.#show([position], { animate: false });
    this.#board.showRemark(WRONG);
    play("refuse");
    if (reply) {
      await pause();
      if (moment !== this.#moment) return;
      this.#show([position, reply]);
      this.#board.showRemark({ steps: reply.last, tone: "blunder", badge: null });
    }
    say(t("That is not it."), explanation, codeOf(this.#board.drawing, reply ?? position));
    this.#setStage("wrong");
  }

  /** @param {"solved" | "revealed"} stage */
  #finish(stage) {
    this.#replay = new Replay(this.#game, this.puzzle, this.#positions, this.#board);
    setText(byId("about"), this.puzzle.description);
    this.#setStage(stage);
    return this.#replay;
  }

  /**
   * @param {Position[]} astray after a wrong turn and its reply
   * @param {{movable?: boolean, animate?: boolean}} [options]
   */
  #show(astray, options) {
    const positions = [...this.#positions, ...astray];
    const line = { fen: this.puzzle.fen, moves: turnsTo(positions) };
    this.#board.show(positions.at(-1) ?? this.puzzle.position, { line, ...options });
  }

  /** @param {Stage} stage */
  #setStage(stage) {
    this.#stage = stage;
    showStage(stage);
  }

  /** @param {Recorded | null} recorded */
  #note(recorded) {
    if (!recorded) return;
    if (recorded.standing && !this.isCounted) showStanding(recorded.standing, recorded.change);
    this.isCounted ||= recorded.standing !== null;
    if (recorded.problem) showRefusal(recorded.problem);
  }

  /**
   * @param {string} route
   * @param {object} [more]
   */
  #post(route, more) {
    const body = { attempt: this.#name, played: this.#positions.length - 1, ...more };
    return api("POST", `/api/puzzles/${this.#game}/${this.puzzle.id}/${route}`, body);
  }
}
