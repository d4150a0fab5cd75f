/**
 * Sends changed games to the server. Until it confirms one, a copy stays in the browser's storage,
 * and any later analysis page sends that again: the server recognises what it already has.
 */

import { ApiError, api, unreachable } from "../../api.js";
import { messageOf } from "../../page.js";
import { parsed, recall, remember, rememberedNames } from "../../storage.js";
import { asChange, newToken, pathOf } from "./requests.js";

/**
 * @import { OpenGame } from "./requests.js"
 * @import { SavedGame } from "#server"
 * @typedef {{game: OpenGame, isKept: boolean, isInherited: boolean, failure: string}} Entry
 *   `isKept`: the browser's storage has it. `isInherited`: another page wrote it.
 */

const PREFIX = "unsaved-study.";
// As on the server. Beyond it, the worst that can happen is a second copy of the game.
const MOST_INHERITED = 10;
const GATHERING_MILLISECONDS = 400;
const PATIENCE_MILLISECONDS = 20_000;
const FIRST_RETRY_MILLISECONDS = 1000;
const LAST_RETRY_MILLISECONDS = 30_000;

export class Outbox {
  /** @type {Map<string, Entry>} By writer. */
  #entries = new Map();
  #sending = Promise.resolve();
  #timer = 0;
  #due = Infinity;
  #retryAfter = FIRST_RETRY_MILLISECONDS;

  /**
   * @param {() => void} onChange of what waits or has failed
   * @param {(game: OpenGame, saved: SavedGame, oldNumber: number | null) => void} onSaved
   */
  constructor(onChange, onSaved) {
    this.onChange = onChange;
    this.onSaved = onSaved;
    for (const game of keptGames()) {
      this.#entries.set(game.writer, { game, isKept: true, isInherited: true, failure: "" });
    }
    addEventListener("online", () => this.send());
    addEventListener("pagehide", () => this.#sendOnLeaving());
    document.addEventListener("visibilitychange", () => this.send());
    addEventListener("beforeunload", (event) => {
      if (this.entries.every(({ isKept }) => isKept)) return;
      event.preventDefault();
      event.returnValue = "unsaved";
    });
  }

  get entries() {
    return [...this.#entries.values()];
  }

  /** @param {OpenGame} game */
  has(game) {
    return this.#entries.has(game.writer);
  }

  /** @param {OpenGame} game which has changed */
  add(game) {
    game.change++;
    const failure = this.#entries.get(game.writer)?.failure ?? "";
    this.#entries.set(game.writer, { game, isKept: keep(game), isInherited: false, failure });
    this.#sendAfter(GATHERING_MILLISECONDS);
    this.onChange();
  }

  /** @param {OpenGame} game */
  remove(game) {
    this.#entries.delete(game.writer);
    // Its own page may still be open, and have gone further.
    if ((keptGame(game.writer)?.change ?? 0) <= game.change) remember(PREFIX + game.writer, null);
    this.onChange();
  }

  /**
   * An unsaved game to work on. Two pages must never write under one name.
   * @param {Entry} entry
   */
  adopt({ game, isInherited }) {
    if (!isInherited) return game;
    /** @type {[string, number][]} */
    const inherited = [...(game.inherited ?? []), [game.writer, game.change]];
    const own = { ...game, writer: newToken(), inherited: inherited.slice(-MOST_INHERITED) };
    this.remove(game);
    this.add(own);
    return own;
  }

  /** Tries all that waits. What has failed afterwards is in `entries`. */
  send() {
    clearTimeout(this.#timer);
    this.#due = Infinity;
    this.#sending = this.#sending.then(() => this.#sendAll());
    return this.#sending;
  }

  /** @param {number} milliseconds at the latest */
  #sendAfter(milliseconds) {
    const due = performance.now() + milliseconds;
    if (due >= this.#due) return;
    clearTimeout(this.#timer);
    this.#due = due;
    this.#timer = setTimeout(() => this.send(), milliseconds);
  }

  async #sendAll() {
    for (const { game } of this.entries) {
      try {
        if (this.has(game)) await this.#sendOne(game);
      } catch (error) {
        const entry = this.#entries.get(game.writer);
        if (entry) entry.failure = messageOf(error);
        // The id is another visitor's, as when this browser has lost its cookie.
        if (error instanceof ApiError && error.status === 404) game.study.id = newToken();
      }
      this.onChange();
    }
    if (this.entries.some(({ failure }) => failure)) {
      this.#sendAfter(this.#retryAfter);
      this.#retryAfter = Math.min(2 * this.#retryAfter, LAST_RETRY_MILLISECONDS);
    } else this.#retryAfter = FIRST_RETRY_MILLISECONDS;
  }

  /** @param {OpenGame} game */
  async #sendOne(game) {
    const { change, number } = game;
    /** @type {SavedGame} */
    const saved = await inTime(api("POST", `${pathOf(game.study.id)}/games`, asChange(game)));
    Object.assign(game, { number: saved.number, revision: saved.revision });
    const entry = this.#entries.get(game.writer);
    if (game.change === change) this.remove(game);
    else if (entry) Object.assign(entry, { failure: "", isKept: keep(game) });
    this.onSaved(game, saved, number);
  }

  /** So that another device has it too. A browser sends only a small request this late. */
  #sendOnLeaving() {
    for (const { game } of this.entries) {
      const body = new Blob([JSON.stringify(asChange(game))], { type: "application/json" });
      const request = { method: "POST", body, keepalive: true };
      fetch(`${pathOf(game.study.id)}/games`, request).catch(() => {});
    }
  }
}

/**
 * @template Answer
 * @param {Promise<Answer>} request
 * @returns {Promise<Answer>}
 */
function inTime(request) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(unreachable()), PATIENCE_MILLISECONDS);
    request.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * Returns whether the browser took it.
 * @param {OpenGame} game
 */
const keep = (game) => remember(PREFIX + game.writer, JSON.stringify(game));

/**
 * @param {string} writer
 * @returns {OpenGame | null}
 */
const keptGame = (writer) => parsed(recall(PREFIX + writer));

function keptGames() {
  const writers = rememberedNames().map((name) => name.split(PREFIX)[1]);
  return writers.flatMap((writer) => (writer && keptGame(writer)) || []);
}
