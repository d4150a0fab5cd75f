// The list of moves, and the buttons and keys that step through it.
import { moveCode } from "../board/notation.js";
import { byId, make } from "../page.js";

export class MoveList {
  #list = byId("moves");
  /** @type {string[]} */
  #written = [];
  /** @type {Drawing | null} */
  #drawing = null;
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
      const button = target instanceof Element && target.closest("button");
      if (button) choose(Number(button.value));
    });
    // A long story takes room from the list.
    new ResizeObserver(() => this.#scrollToShown()).observe(byId("moves-scroller"));
  }

  /**
   * @param {State} state
   * @param {number} shown
   * @param {Drawing} drawing
   */
  show(state, shown, drawing) {
    const isWritten = drawing === this.#drawing && String(state.sans) === String(this.#written);
    if (isWritten && shown === this.#shown) return;
    const hadFocus = this.#list.contains(document.activeElement);
    if (!isWritten) {
      const drawn = drawing === this.#drawing ? this.#list.querySelectorAll(".move-code") : [];
      this.#list.replaceChildren(...rows(state, drawing, [...drawn]));
    }
    this.#written = state.sans;
    this.#drawing = drawing;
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
    this.#scrollToShown();
  }

  /** scrollIntoView would also scroll the board off a phone's screen. */
  #scrollToShown() {
    const stop = this.#list.querySelector('[tabindex="0"]');
    if (!(stop instanceof HTMLElement)) return;
    const scroller = byId("moves-scroller");
    scroller.scrollTop = stop.offsetTop - (scroller.clientHeight - stop.offsetHeight) / 2;
  }
}

/** The board and dialogs have their own use for the arrow keys. @param {KeyboardEvent} event */
function isFreeKey(event) {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return false;
  return !(event.target instanceof Element && event.target.closest("#board, dialog"));
}

/**
 * @param {State} state
 * @param {Drawing} drawing
 * @param {Element[]} drawn the codes so far, since a long game's pictures are slow to make again
 */
function rows({ sans, first_ply }, drawing, drawn) {
  /** @type {HTMLLIElement[]} */
  const items = [];
  sans.forEach((san, index) => {
    const ply = first_ply + index;
    if (ply % 2 === 0 || index === 0) {
      items.push(make("li", "", make("span", "move-number", String(Math.floor(ply / 2) + 1))));
    }
    const kept = drawn[index]?.getAttribute("data-san") === san ? drawn[index] : null;
    const code = kept ?? moveCode(drawing, san, ply % 2 ? "black" : "white");
    const button = make("button", ply % 2 ? "second" : "", code);
    button.value = String(index + 1);
    items.at(-1)?.append(button);
  });
  return items;
}
