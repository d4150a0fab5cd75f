/** The bar and the lines of a panel that starts long work on the server, one run at a time. */

import { byId, setText, showProblem } from "../page.js";

export class RunPanel {
  /** @type {AbortController | null} */
  #running = null;
  #ids;
  #draw;

  /**
   * @param {{ bar: string, progress: string, status: string, problem: string }} ids
   * @param {() => void} draw shows the rest of the panel, when a run begins or ends
   */
  constructor(ids, draw) {
    this.#ids = ids;
    this.#draw = draw;
    this.bar = byId(ids.bar, HTMLProgressElement);
  }

  get isRunning() {
    return this.#running !== null;
  }

  /** @param {string} text */
  say(text) {
    setText(byId(this.#ids.status), text);
  }

  /** @param {string} text */
  showProgress(text) {
    setText(byId(this.#ids.progress), text);
  }

  /** @param {(signal: AbortSignal) => Promise<string>} work resolves to its last word */
  async run(work) {
    const controller = new AbortController();
    this.#become(controller);
    try {
      const lastWord = await work(controller.signal);
      if (controller.signal.aborted) return;
      this.stop();
      this.say(lastWord);
    } catch (failure) {
      if (controller.signal.aborted) return;
      this.stop();
      showProblem(failure, this.#ids.problem);
    }
  }

  stop() {
    this.#become(null);
  }

  /** @param {AbortController | null} controller */
  #become(controller) {
    this.#running?.abort();
    this.#running = controller;
    this.bar.removeAttribute("value");
    this.showProgress("");
    this.say("");
    showProblem("", this.#ids.problem);
    this.#draw();
  }
}
