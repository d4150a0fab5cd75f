// Keeps the page's copy of a game equal to the server's, through lost connections too.
import { ApiError, api } from "../api.js";
import { t } from "../i18n.js";
import { byId, messageOf, setText } from "./page.js";

/** @import { Color, State, Tokens } from "../types" */

const RETRY_MS = 1000;
const STALE = 409;
const UNSTORED = 503;

/** No answer came, or a proxy answered for a server that is away. @param {unknown} error */
const isLost = (error) => error instanceof ApiError && [0, 502, 503, 504].includes(error.status);

/**
 * Repeats a request until the server answers it. Only for those that are safe to repeat.
 * @template T
 * @param {() => Promise<T>} request
 * @returns {Promise<T>}
 */
export async function untilAnswered(request) {
  const notice = byId("connection");
  for (;;) {
    try {
      const answer = await request();
      setText(notice, "");
      return answer;
    } catch (error) {
      const isUnstored = error instanceof ApiError && error.status === UNSTORED;
      const lost = isLost(error) ? t("The connection is lost. Trying again…") : "";
      setText(notice, isUnstored ? messageOf(error) : lost);
      if (!isLost(error)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** A browser allows few connections to a server, so hidden tabs do not hold one open. */
async function untilVisible() {
  while (document.hidden) {
    await new Promise((resolve) => {
      document.addEventListener("visibilitychange", resolve, { once: true });
    });
  }
}

export class Connection {
  /** @type {(before: State) => void} */
  onChange = () => {};
  #isFollowing = false;

  /** @param {string} id */
  static async open(id) {
    const [state, tokens] = await untilAnswered(() =>
      Promise.all([api("GET", `/api/games/${id}`), api("GET", `/api/games/${id}/tokens`)]),
    );
    return new Connection(state, tokens);
  }

  /**
   * @param {State} state
   * @param {Tokens} tokens
   */
  constructor(state, tokens) {
    this.state = state;
    this.tokens = tokens;
    this.path = `/api/games/${state.id}`;
    this.receivedAt = performance.now();
  }

  /** The seat that the buttons act for: on a shared device, the side to move. */
  get seat() {
    /** @type {Color[]} */
    const preferred = [this.state.position.turn, "white", "black"];
    return preferred.find((color) => this.tokens[color]) ?? null;
  }

  get canMove() {
    return !this.state.ending && this.seat === this.state.position.turn;
  }

  /**
   * @param {string} action
   * @param {object} body
   * @param {Color | null} seat
   */
  send(action, body = {}, seat = this.seat) {
    return api("POST", `${this.path}/${action}`, body, seat ? this.tokens[seat] : undefined);
  }

  /**
   * Sends an action that is answered with the new state.
   * @param {string} action
   * @param {object} body
   * @param {Color | null} seat
   */
  async change(action, body = {}, seat = this.seat) {
    try {
      this.#receive(await this.send(action, body, seat));
    } catch (error) {
      if (error instanceof ApiError && error.status === STALE) {
        this.#receive(await api("GET", this.path));
      }
      throw error;
    }
  }

  /** The server accepts an exact repeat, so a turn can be sent again. @param {string} move */
  play(move) {
    const { seat, state } = this;
    return untilAnswered(() => this.change("moves", { version: state.version, move }, seat));
  }

  /** Waits for what happens elsewhere: the computer's turn, a fallen flag, another tab. */
  async follow() {
    if (this.#isFollowing) return;
    this.#isFollowing = true;
    try {
      while (!this.state.is_final) {
        await untilVisible();
        let attempts = 0;
        // After a failure, ask without waiting, so that the notice goes at once.
        const address = () => (attempts++ ? this.path : `${this.path}?after=${this.state.version}`);
        this.#receive(await untilAnswered(() => api("GET", address())));
      }
    } catch (error) {
      setText(byId("connection"), messageOf(error));
    } finally {
      this.#isFollowing = false;
    }
  }

  /** Answers can overtake each other; an older one is dropped. @param {State} state */
  #receive(state) {
    const before = this.state;
    if (state.version < before.version) return;
    this.state = state;
    this.receivedAt = performance.now();
    this.onChange(before);
    this.follow();
  }
}
