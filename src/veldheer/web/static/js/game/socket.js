// A game's socket, which opens itself again for as long as the game exists.

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 4000;
// The server pings every 10 seconds, so this is two missed pings.
const SILENCE_MS = 25_000;
const ANSWER_MS = 8000;
const NO_GAME = 404;

/**
 * @typedef {object} Listener
 * @property {() => void} opened must send the hello
 * @property {(message: ServerMessage) => void} received
 * @property {(reason: string) => void} lost with the server's reason, if it gave one
 * @property {(reason: string) => void} gone the game no longer exists
 */

export class GameSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  /** While there is a socket, until it counts as dead; otherwise until the next attempt. */
  #timer = 0;
  #heardAt = 0;
  #isWanted = false;
  #address;
  #listener;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#address = `${scheme}://${location.host}${path}?lang=${document.documentElement.lang}`;
    this.#listener = listener;
    // A socket from before a change of network is seldom alive, and does not say so.
    addEventListener("online", () => this.reopen());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    // The browser may keep a page that is left, and its player must not seem present.
    addEventListener("pagehide", () => this.#close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.reopen());
  }

  start() {
    this.#isWanted = true;
    this.reopen();
  }

  /** Does not wait for a timer, since those stand still while a device sleeps. */
  wake() {
    if (!this.#socket || Date.now() - this.#heardAt > SILENCE_MS) this.reopen();
  }

  /**
   * @param {object} message
   * @returns {boolean} whether it went out
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** With a clock running, a dead connection must be noticed sooner than by its pings. */
  expectAnswer() {
    this.#giveUpAfter(ANSWER_MS);
  }

  reopen() {
    if (!this.#isWanted) return;
    this.#close();
    const socket = new WebSocket(this.#address);
    this.#socket = socket;
    this.#heardAt = Date.now();
    this.expectAnswer();
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose("");
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#heardAt = Date.now();
    this.#giveUpAfter(SILENCE_MS);
    if (message.type === "ping") {
      this.send({ type: "pong", number: message.number });
    } else if (message.type !== "refused" || message.ref !== null) {
      if (message.type === "presence") this.#failures = 0;
      this.#listener.received(message);
    } else if (message.status === NO_GAME) {
      this.#isWanted = false;
      this.#close();
      this.#listener.gone(message.detail);
    } else {
      this.#lose(message.detail);
    }
  }

  /** @param {number} milliseconds */
  #giveUpAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(""), milliseconds);
  }

  /** @param {string} reason */
  #lose(reason) {
    this.#close();
    const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** this.#failures++);
    // By chance, so that a whole club does not return at the same moment.
    this.#timer = setTimeout(() => this.reopen(), wait * (0.5 + Math.random() / 2));
    this.#listener.lost(reason);
  }

  #close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket.close();
    this.#socket = null;
  }
}
