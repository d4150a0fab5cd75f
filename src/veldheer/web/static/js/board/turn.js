/** A turn in the making: the positions after each of its steps, which the server supplies. */

import { api, fetchPosition } from "../api.js";

export class Turn {
  /** @type {Position[]} */
  #later = [];
  #game;
  #line;
  #routes;

  /**
   * @param {string} game
   * @param {Line} line
   * @param {Position} start
   * @param {string} [routes] where to ask for positions and reasons
   */
  constructor(game, line, start, routes = "/api") {
    this.#routes = routes;
    this.#game = game;
    this.#line = { fen: line.fen, moves: [...line.moves] };
    this.start = start;
  }

  get position() {
    return this.#later.at(-1) ?? this.start;
  }

  get hasSteps() {
    return this.#later.length > 0;
  }

  /** @param {Turn} other */
  startsLike(other) {
    const key = (/** @type {Turn} */ turn) =>
      JSON.stringify([turn.#line, turn.start.pieces, turn.start.pending]);
    return key(this) === key(other);
  }

  /** @param {Turn} other */
  follows(other) {
    return String(this.#line.moves.slice(0, -1)) === String(other.#line.moves);
  }

  /**
   * The whole turn's text, if this step is its last.
   * @param {Step} step
   */
  textWith(step) {
    return [...this.position.pending, ...(step.action === "end" ? [] : [step.text])].join(",");
  }

  /** @param {Step} step */
  async push(step) {
    const steps = [...this.position.pending, step.text];
    this.#later.push(await fetchPosition({ game: this.#game, ...this.#line, steps }, this.#routes));
  }

  pop() {
    this.#later.pop();
  }

  /**
   * @param {string} attempt
   * @returns {Promise<string | null>}
   */
  async explain(attempt) {
    const body = { game: this.#game, ...this.#line, steps: this.position.pending, attempt };
    return (await api("POST", `${this.#routes}/explain`, body)).reason;
  }

  /** The same turn before its first step. An answer still under way does not reach it. */
  restarted() {
    return new Turn(this.#game, this.#line, this.start, this.#routes);
  }
}
