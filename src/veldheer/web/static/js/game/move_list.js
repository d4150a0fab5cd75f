// The list of moves, and the buttons and keys that step through it.
import { byId, make } from "../page.js";

export class MoveList {
  #list = byId("moves");
  #written = "";
  #shown = 0;
  #total = 0;

  /** @param {(turns: number) => void} onChoose is told after how many turns to show the board */
  constructor(onChoose) {
    const choose = (/** @type {number} */ turns) => {
      if (turns >= 0 && turns <= this.#total && turns !== this.#shown) onChoose(turns);
    };
    /** @type {[string, string, () => number][]} */
    const ways = [
      ["go-first", "Home", () => 0],
      ["go-previous", "ArrowLeft", () => this.#shown - 1],
      ["go-next", "ArrowRight", () => this.#shown + 1],
      ["go-last", "End", () => this.#total],
    ];
    for (const [id, key, target] of ways) {
      byId(id).setAttribute("aria-keyshortcuts", key);
      byId(id).addEventListener("click", () => choose(target()));
      document.addEventListener("keydown", (event) => {
        if (event.key !== key || !isFreeKey(event)) return;
        event.preventDefault();
        choose(target());
      });
    }
    this.#list.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) choose(Number(target.value));
    });
  }

  /**
   * @param {State} state
   * @param {number} shown
   */
  show(state, shown) {
    const written = state.sans.join(" ");
    if (written === this.#written && shown === this.#shown && state.sans.length) return;
    const hadFocus = this.#list.contains(document.activeElement);
    if (written !== this.#written) this.#list.replaceChildren(...rows(state));
    this.#written = written;
    this.#shown = shown;
    this.#total = state.sans.length;
    byId("no-moves").hidden = this.#total > 0;
    // Not `disabled`, which would take the focus away from someone who steps to the end.
    for (const id of ["go-first", "go-previous"]) byId(id).ariaDisabled = String(shown === 0);
    for (const id of ["go-next", "go-last"]) byId(id).ariaDisabled = String(shown === this.#total);
    this.#markShown(hadFocus);
  }

  /** The whole list is one stop for the Tab key. @param {boolean} takeFocus */
  #markShown(takeFocus) {
    const buttons = [...this.#list.querySelectorAll("button")];
    const stop = buttons[Math.max(0, this.#shown - 1)];
    for (const button of buttons) {
      button.setAttribute("aria-current", String(Number(button.value) === this.#shown));
      button.tabIndex = button === stop ? 0 : -1;
    }
    if (!stop) return;
    if (takeFocus) stop.focus({ preventScroll: true });
    // scrollIntoView would also scroll the board off a phone's screen.
    const scroller = byId("moves-scroller");
    scroller.scrollTop = stop.offsetTop - (scroller.clientHeight - stop.offsetHeight) / 2;
  }
}

/** The board and dialogs have their own use for the arrow keys. @param {KeyboardEvent} event */
function isFreeKey(event) {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return false;
  return !(event.target instanceof Element && event.target.closest("#board, dialog"));
}

/** @param {State} state */
function rows({ sans, first_ply }) {
  /** @type {HTMLLIElement[]} */
  const items = [];
  sans.forEach((san, index) => {
    const ply = first_ply + index;
    if (ply % 2 === 0 || index === 0) {
      items.push(make("li", "", make("span", "move-number", String(Math.floor(ply / 2) + 1))));
    }
    const button = make("button", ply % 2 ? "second" : "", san);
    button.value = String(index + 1);
    items.at(-1)?.append(button);
  });
  return items;
}
