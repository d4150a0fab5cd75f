// Keeps the page's copy of a game equal to the server's, through lost connections too.
import { ApiError, api, unreachable } from "../api.js";
import { otherColor } from "../page.js";
import { lostText, setTrouble, TRY_LATER, untilAnswered } from "./notice.js";
import { GameSocket } from "./socket.js";

/**
 * @typedef {object} Request
 * @property {{type: string, ref: number}} message
 * @property {boolean} isSent
 * @property {() => void} resolve
 * @property {(error: Error) => void} reject
 */

const RETRY_MS = 1000;

/** Only a turn is safe to repeat: a second "draw" could accept an offer. @param {Request} request */
const isTurn = (request) => request.message.type === "move";

export class Connection {
  /** @type {(before: State) => void} */
  onChange = () => {};
  /** @type {() => void} */
  onSeated = () => {};
  /** @type {Presence | null} Null while this page is not connected. */
  presence = null;
  /** The game has been deleted. */
  isGone = false;
  /** A turn was made here that the server could not be asked to store, or could not store. */
  isTurnDelayed = false;
  /** @type {Map<number, Request>} Those without an answer, by ref. */
  #requests = new Map();
  #lastRef = 0;
  #isLost = false;
  #socket;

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
    this.#socket = new GameSocket(`${this.path}/socket`, {
      opened: () => this.#greet(),
      received: (message) => this.#receive(message),
      lost: (reason) => this.#lose(reason || lostText()),
      gone: (reason) => {
        this.isGone = true;
        this.tokens = {};
        for (const ref of this.#requests.keys()) this.#finish(ref, new Error(reason));
        this.#lose("");
      },
    });
  }

  /** The seat that the buttons act for: on a shared device, the side to move. */
  get seat() {
    /** @type {Color[]} */
    const preferred = [this.state.position.turn, "white", "black"];
    return preferred.find((color) => this.tokens[color]) ?? null;
  }

  /** The seat of a player whose opponent is elsewhere, or is the computer. */
  get onlySeat() {
    const { seat } = this;
    return seat && !this.tokens[otherColor(seat)] ? seat : null;
  }

  get isUnderWay() {
    return !this.state.ending && !this.state.open_seat && !this.isGone;
  }

  get canMove() {
    return this.isUnderWay && this.seat === this.state.position.turn;
  }

  follow() {
    this.#socket.start();
  }

  /**
   * Asks one of the game's HTTP routes, as this page's player.
   * @param {string} method
   * @param {string} route
   * @param {object} [body]
   */
  ask(method, route, body) {
    return api(method, this.path + route, body, this.seat ? this.tokens[this.seat] : undefined);
  }

  /**
   * Settles once the server has stored the change and has sent its state.
   * @param {string} type
   * @param {object} fields
   * @param {Color | null} seat
   * @returns {Promise<void>}
   */
  change(type, fields = {}, seat = this.seat) {
    const message = { type, ref: ++this.#lastRef, token: seat && this.tokens[seat], ...fields };
    return new Promise((resolve, reject) => {
      const request = { message, isSent: false, resolve, reject };
      this.#requests.set(message.ref, request);
      this.#send(request);
      if (request.isSent) return;
      this.#socket.wake();
      if (this.#isLost) this.#noteDelay();
    });
  }

  /** @param {string} move */
  async play(move) {
    const { version, moves } = this.state;
    try {
      await this.change("move", { version, move });
    } catch (error) {
      // Its confirmation was lost, and the game has gone on since.
      if (this.state.moves[moves.length] !== move) throw error;
    }
  }

  /** @param {string} name */
  async join(name) {
    const { tokens, ...state } = await this.ask("POST", "/join", { name });
    this.#sit(tokens);
    this.#update(state);
  }

  /** @param {Tokens} tokens */
  #sit(tokens) {
    if (this.seat || !(tokens.white || tokens.black)) return;
    this.tokens = tokens;
    // The server learns from the hello who is present.
    this.#socket.reopen();
    this.onSeated();
  }

  #greet() {
    const tokens = Object.values(this.tokens);
    this.#socket.send({ type: "hello", tokens, event: this.state.event });
    for (const [ref, request] of this.#requests) {
      if (isTurn(request) || !request.isSent) this.#send(request);
      else this.#finish(ref, unreachable());
    }
  }

  /** @param {Request} request */
  #send(request) {
    if (!this.#socket.send(request.message)) return;
    request.isSent = true;
    if (isTurn(request)) this.#socket.expectAnswer();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "state") this.#update(message.state);
    else if (message.type === "done") this.#finish(message.ref);
    else if (message.type === "refused") this.#refused(message.ref ?? 0, message);
    else if (message.type === "presence") {
      this.presence = message;
      this.#isLost = false;
      setTrouble(this, "");
      this.onChange(this.state);
    }
  }

  /**
   * @param {number} ref
   * @param {{status: number, detail: string}} refusal
   */
  #refused(ref, { status, detail }) {
    const request = this.#requests.get(ref);
    if (!request || !isTurn(request) || !TRY_LATER.includes(status)) {
      this.#finish(ref, new ApiError(status, detail));
      return;
    }
    setTrouble(request, detail);
    this.#noteDelay();
    setTimeout(() => this.#requests.has(ref) && this.#send(request), RETRY_MS);
  }

  /** @param {string} reason */
  #lose(reason) {
    this.#isLost = true;
    this.presence = null;
    setTrouble(this, reason);
    for (const [ref, request] of this.#requests)
      if (!isTurn(request)) this.#finish(ref, unreachable());
    this.#noteDelay();
  }

  /**
   * @param {number} ref
   * @param {Error} [error]
   */
  #finish(ref, error) {
    const request = this.#requests.get(ref);
    if (!request) return;
    this.#requests.delete(ref);
    setTrouble(request, "");
    if (this.isTurnDelayed) this.#noteDelay();
    if (error) request.reject(error);
    else request.resolve();
  }

  #noteDelay() {
    this.isTurnDelayed = [...this.#requests.values()].some(isTurn);
    this.onChange(this.state);
  }

  /** Answers can overtake each other; an older one is dropped. @param {State} state */
  #update(state) {
    const before = this.state;
    if (state.event < before.event) return;
    this.state = state;
    this.receivedAt = performance.now();
    this.onChange(before);
    if (before.open_seat && !state.open_seat && !this.seat) this.#lookForSeat();
  }

  /** This browser may have taken the seat: in another tab, or with an answer that was lost. */
  async #lookForSeat() {
    this.#sit(await untilAnswered(() => this.ask("GET", "/tokens")).catch(() => ({})));
  }
}
