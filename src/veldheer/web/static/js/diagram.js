/** One exercise, on a rules page or a path. It says when it is done, and can play its solution. */

import { fetchPosition } from "./api.js";
import { createBoard } from "./board/board.js";
import { chosenPieceSet } from "./board/drawings.js";
import { PieceSetChoice } from "./board/piece_sets.js";
import { t } from "./i18n.js";
import { make, messageOf, within } from "./page.js";
import { play } from "./sounds.js";

/** @import { Exercise } from "#server" */
/** @import { Board } from "./board/board.js" */

/** @typedef {"solved" | "missed" | "shown" | ""} Outcome */

// Long enough to see an arrow, or what a move has done.
const PAUSE_MS = 700;
// Moves beyond the shortest way: so many still earn two stars, and after so many one is lost.
const NEAR_ENOUGH = 2;
const MOST_DETOURS = 8;

const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));

/** Fires "outcome" whenever `outcome` has been set. */
export class Diagram extends EventTarget {
  /** @type {Outcome} */
  outcome = "";
  /** The most that an attempt has earned: none until it is solved, and then one to three. */
  stars = 0;
  #game;
  #host;
  #result;
  #restartButton;
  /** @type {Exercise} */
  #exercise;
  #routes;
  /** @type {Promise<{board: Board, start: Position}> | null} */
  #loading = null;
  /** @type {HTMLElement | null} The cell of the piece that we have picked up for the reader. */
  #lifted = null;
  // An answer that comes after "Start again" is dropped.
  #round = 0;
  /** @type {string[]} The turns of this attempt. */
  #played = [];
  /** @type {string[]} The targets that it has yet to visit. */
  #left = [];
  // A wrong try costs one star, and seeing the solution two.
  #mostStars = 3;

  /**
   * @param {HTMLElement} element
   * @param {string} game
   */
  constructor(element, game) {
    super();
    this.element = element;
    this.#game = game;
    this.#exercise = JSON.parse(element.dataset.exercise ?? "");
    this.#routes = this.#exercise.targets.length ? "/api/practice" : "/api";
    this.#host = within(element, ".diagram-board");
    this.#result = within(element, ".diagram-result");
    this.#restartButton = within(element, "[data-action=restart]");
    this.#restartButton.addEventListener("click", (event) =>
      this.#whenReady((board, start) => {
        this.#restart(board, start);
        // Whoever came by the keyboard goes on from the board.
        if (event.detail === 0) this.#focusBoard();
      }),
    );
    within(element, "[data-action=show]").addEventListener("click", () =>
      this.#whenReady((board, start) => this.#demonstrate(board, start)),
    );
    this.#host.addEventListener("focus", () => this.load());
    this.#host.addEventListener("click", (event) => this.#keepLifted(event), { capture: true });
  }

  load() {
    return this.#whenReady(() => {});
  }

  /** After another piece set was chosen. */
  async redraw() {
    if (!this.#loading) return;
    await this.#whenReady(async (board, start) => {
      await board.setOrientation(this.#exercise.side);
      this.#restart(board, start);
    });
  }

  /** @param {(board: Board, start: Position) => unknown} work */
  async #whenReady(work) {
    try {
      this.#loading ??= this.#create();
      const { board, start } = await this.#loading;
      await work(board, start);
    } catch (error) {
      if (!this.element.dataset.ready) this.#loading = null;
      this.#report(messageOf(error), "");
    }
  }

  /** @param {string[]} turns after those of the exercise itself */
  #line(...turns) {
    const { fen, moves } = this.#exercise;
    return { fen, moves: [...moves, ...turns] };
  }

  /** @param {string[]} turns */
  #positionAfter(...turns) {
    return fetchPosition({ game: this.#game, ...this.#line(...turns), steps: [] }, this.#routes);
  }

  async #create() {
    const start = await this.#positionAfter();
    const root = make("div");
    this.#host.replaceChildren(root);
    /** @type {Board} */
    const board = await createBoard(root, {
      game: this.#game,
      routes: this.#routes,
      orientation: this.#exercise.side,
      compact: true,
      label: this.#host.getAttribute("aria-label") ?? undefined,
      onTurn: (turn) => this.#play(board, turn),
    });
    this.#restart(board, start);
    // The empty frame stood in for the board in the tab order.
    if (document.activeElement === this.#host) this.#focusBoard();
    for (const name of ["tabindex", "role", "aria-label"]) this.#host.removeAttribute(name);
    this.element.dataset.ready = "true";
    return { board, start };
  }

  #focusBoard() {
    (this.#lifted ?? within(this.#host, '[data-cell][tabindex="0"]')).focus();
  }

  /**
   * @param {Board} board
   * @param {Position} start
   */
  #restart(board, start, movable = true) {
    this.#round += 1;
    this.#played = [];
    this.#left = this.#exercise.targets;
    board.show(start, { line: this.#line(), movable, animate: false });
    board.cancelTurn();
    board.showTargets(this.#left);
    this.#report("", "");
    this.#lift(movable ? this.#exercise.origin : null);
  }

  /** @param {string | null | undefined} cell */
  #lift(cell) {
    /** @type {HTMLElement | null} */
    const button = this.#host.querySelector(`[data-cell="${cell}"]`);
    this.#lifted = null;
    button?.click();
    this.#lifted = button;
  }

  /**
   * A reader who begins by tapping the piece must not put it down by that.
   * @param {MouseEvent} event
   */
  #keepLifted(event) {
    if (event.target instanceof Node && this.#lifted?.contains(event.target))
      event.stopPropagation();
    this.#lifted = null;
  }

  /**
   * @param {Board} board
   * @param {string} turn
   * @param {Position} after
   */
  #advance(board, turn, after, movable = false) {
    this.#played.push(turn);
    this.#left = this.#left.filter((cell) => cell !== after.last[0]?.cell);
    // So few pieces may well end the game, which is not what the diagram is about.
    board.show({ ...after, ending: null }, { line: this.#line(...this.#played), movable });
    board.showTargets(this.#left);
  }

  /**
   * @param {Board} board
   * @param {string} turn
   */
  async #play(board, turn) {
    const round = this.#round;
    const after = await this.#positionAfter(...this.#played, turn);
    if (round !== this.#round) return;
    if (this.#exercise.targets.length) return this.#collect(board, turn, after);
    const { accept, done, miss, replies } = this.#exercise;
    const isRight = new RegExp(accept).test(turn);
    if (!isRight) this.#mostStars = Math.min(this.#mostStars, 2);
    this.#advance(board, turn, after);
    await this.#answer(board, turn);
    if (round !== this.#round) return;
    if (isRight) return this.#solve(done, 3);
    this.#report(
      replies[turn] ? t("Oops, now your piece is captured. Try again.") : miss,
      "missed",
    );
  }

  /**
   * Plays the opponent's reply, if the exercise has one.
   * @param {Board} board
   * @param {string} turn
   */
  async #answer(board, turn) {
    const [round, reply] = [this.#round, this.#exercise.replies[turn]];
    if (!reply) return;
    const [after] = await Promise.all([this.#positionAfter(turn, reply), pause()]);
    if (round === this.#round) this.#advance(board, reply, after);
  }

  /**
   * @param {Board} board
   * @param {string} turn
   * @param {Position} after
   */
  #collect(board, turn, after) {
    const [count, fewest] = [this.#played.length + 1, this.#exercise.solution.length];
    const cell = after.last[0]?.cell;
    const left = this.#left.filter((target) => target !== cell).length;
    const goesOn = left > 0 && after.steps.length > 0 && count < fewest + MOST_DETOURS;
    this.#advance(board, turn, after, goesOn);
    if (goesOn) {
      this.#lift(cell);
      this.#report(t("Moves: {count}. Still to get: {left}.", { count, left }), "");
    } else if (left) {
      const isStuck = !after.steps.length;
      const why = isStuck ? t("Your piece cannot go on.") : t("That takes too many moves.");
      this.#report(`${why} ${t("Try again.")}`, "missed");
    } else if (count <= fewest) {
      this.#solve(this.#exercise.done, 3);
    } else {
      const text = t("Done, in {count} moves! Can you do it in {fewest}?", { count, fewest });
      this.#solve(text, count <= fewest + NEAR_ENOUGH ? 2 : 1);
    }
  }

  /**
   * @param {string} text
   * @param {number} stars
   */
  #solve(text, stars) {
    this.stars = Math.max(this.stars, Math.min(stars, this.#mostStars));
    play("call");
    this.#report(text, "solved");
  }

  /**
   * @param {Board} board
   * @param {Position} start
   */
  async #demonstrate(board, start) {
    this.#restart(board, start, false);
    const round = this.#round;
    for (const turn of this.#exercise.solution) {
      const after = await this.#positionAfter(...this.#played, turn);
      if (round !== this.#round) return;
      this.#mostStars = 1;
      board.showHint(after.last);
      await pause();
      if (round !== this.#round) return;
      this.#advance(board, turn, after);
      await this.#answer(board, turn);
      if (round !== this.#round) return;
    }
    this.#report(t("That is how it goes. Now try it yourself."), "shown");
  }

  /**
   * @param {string} text
   * @param {Outcome} outcome
   */
  #report(text, outcome) {
    this.outcome = outcome;
    this.#result.textContent = text;
    this.#result.dataset.outcome = outcome;
    this.#restartButton.classList.toggle("primary", outcome === "missed" || outcome === "shown");
    this.dispatchEvent(new Event("outcome"));
  }
}

/**
 * Offers the game's sets of pieces, if the page has a place for that.
 * @param {Diagram[]} diagrams
 */
export function offerPieceSets(diagrams) {
  const place = document.getElementById("piece-sets");
  if (!place) return;
  const choice = new PieceSetChoice();
  choice.offer(place.dataset.sets?.split(" ") ?? [], chosenPieceSet());
  choice.addEventListener("change", () => {
    for (const diagram of diagrams) diagram.redraw();
  });
  place.append(...choice.labels);
}
