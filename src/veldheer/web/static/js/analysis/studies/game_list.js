/** The games of the open study: a list to choose from, and a search in it. */

import { t } from "../../i18n.js";
import { byId, make, makeButton } from "../../page.js";
import { LEAST_TO_SEARCH, matcherFor } from "./search.js";
import { known, titleOf } from "./titles.js";

/** @import { ListedGame } from "#server" */

/** @param {ListedGame} heading */
const numbered = (heading) => `${heading.number}. ${titleOf(heading)}`;

export class GameList {
  /** @type {ListedGame[]} */
  #headings = [];
  /** @type {number | null} */
  #number = null;
  #choice = byId("game-choice", HTMLSelectElement);
  #search = byId("game-search", HTMLInputElement);
  #found = byId("games-found");

  /** @param {(number: number) => void} onChoose */
  constructor(onChoose) {
    this.onChoose = onChoose;
    this.#choice.addEventListener("change", () => onChoose(Number(this.#choice.value)));
    this.#search.addEventListener("input", () => this.#showFound());
    this.#search.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.#found.querySelector("button")?.click();
    });
  }

  forgetSearch() {
    this.#search.value = "";
  }

  /**
   * @param {ListedGame[]} headings
   * @param {number | null} number of the game on the board
   */
  show(headings, number) {
    this.#headings = headings;
    this.#number = number;
    const options = headings.map((heading) => new Option(numbered(heading), `${heading.number}`));
    this.#choice.replaceChildren(...options);
    this.#choice.value = `${number}`;
    this.#choice.hidden = headings.every((heading) => heading.number === number);
    this.#search.hidden = headings.length < LEAST_TO_SEARCH;
    this.#showFound();
  }

  #showFound() {
    const typed = this.#search.hidden ? "" : this.#search.value.trim();
    const matches = matcherFor(typed);
    const found = this.#headings.filter(
      (heading) => typed && (typed === `${heading.number}` || matches(wordsOf(heading))),
    );
    const { scrollTop } = this.#found;
    const hadFocus = this.#found.contains(document.activeElement);
    this.#found.replaceChildren(...found.map((heading) => this.#item(heading)));
    this.#found.hidden = !found.length;
    this.#found.scrollTop = scrollTop;
    const current = this.#found.querySelector("[aria-current]");
    if (hadFocus && current instanceof HTMLElement) current.focus({ preventScroll: true });
    const counts = { found: found.length, count: this.#headings.length };
    byId("games-count").textContent = typed && t("Found: {found} of {count}.", counts);
  }

  /** @param {ListedGame} heading */
  #item(heading) {
    const title = make("bdi", "", numbered(heading));
    const date = make("span", "muted", known(heading.tags.Date).replaceAll(".??", ""));
    const button = makeButton("study-entry", () => this.onChoose(heading.number), title, date);
    if (heading.number === this.#number) button.setAttribute("aria-current", "true");
    return make("li", "", button);
  }
}

/** @param {ListedGame} heading */
function wordsOf(heading) {
  const date = heading.tags.Date?.replaceAll(".", "-");
  return [titleOf(heading), ...Object.values(heading.tags), date].join(" ");
}
