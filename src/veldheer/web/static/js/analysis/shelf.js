/** The games that are open, with the list to choose from and the chosen game's tags. */

import { t } from "../i18n.js";
import { byId } from "../page.js";
import { make } from "./page.js";
import { keep, recall } from "./storage.js";

/** @typedef {import("./tree.js").FlatTree} FlatTree */

const LONGEST_TITLE = 90;

/** @param {string | undefined} value PGN writes what is unknown as ? or *. */
const known = (value) => (value && /[^?.*\s]/.test(value) ? value : "");

/** @param {FlatTree} flat */
function titleOf({ tags, turns, number }) {
  const players = [known(tags.White), known(tags.Black)];
  const words = [
    players.some(Boolean) && players.map((name) => name || "?").join(" – "),
    known(tags.Event),
    known(tags.Result),
  ];
  const opening = turns.slice(0, 4).filter((turn, at) => turn.parent === at - 1);
  const title =
    words.filter(Boolean).join(" · ") || opening.map((turn) => turn.san).join(" ") || t("Position");
  return `${number ? `${number}. ` : ""}${title}`.slice(0, LONGEST_TITLE);
}

/** @param {FlatTree} flat */
const isBare = (flat) => !(flat.turns.length || flat.comment || flat.number);

export class Shelf {
  /** @type {FlatTree[]} */
  games = recall("games") ?? [];
  index = 0;
  #choice = byId("game-choice", HTMLSelectElement);

  /** @param {(index: number) => void} onChoose */
  constructor(onChoose) {
    // The chosen game is kept apart, so that a move does not write out a whole file.
    const chosen = recall("chosen");
    if (chosen) {
      this.index = Math.min(chosen.index, this.games.length);
      this.games.splice(this.index, 0, chosen.flat);
    }
    this.#choice.addEventListener("change", () => onChoose(this.#choice.selectedIndex));
  }

  /**
   * Puts a game beside the others, or in place of a bare board. Returns its index.
   * @param {FlatTree} flat
   */
  add(flat) {
    const old = this.games[this.index];
    const index = old && isBare(old) ? this.index : this.games.length;
    this.games[index] = { ...flat, number: undefined };
    return index;
  }

  /**
   * A file's games take the place of the last file's. Boards begun by hand stay, behind them.
   * @param {FlatTree[]} games
   */
  addFile(games) {
    const own = this.games.filter((game) => !game.number && !isBare(game));
    this.games = [...games, ...own];
    return 0;
  }

  /**
   * @param {number} index
   * @param {FlatTree} flat
   */
  choose(index, flat) {
    this.index = index;
    // The chosen game goes first if there is no room for all.
    keep("games", null);
    this.update(flat);
    const others = this.games.filter((_, at) => at !== index);
    keep("games", others);
    this.#choice.replaceChildren(...this.games.map((game) => new Option(titleOf(game))));
    this.#choice.selectedIndex = index;
    this.#choice.hidden = this.games.length < 2;
    showTags(flat);
  }

  /** @param {FlatTree} flat */
  update(flat) {
    this.games[this.index] = flat;
    keep("chosen", { index: this.index, flat });
    const option = this.#choice.options[this.index];
    if (option) option.text = titleOf(flat);
  }

  /**
   * The players, unless the list shows them already.
   * @param {string} heading What stands above it, and need not be said again.
   */
  caption(heading) {
    const flat = this.games[this.index];
    const hasPlayers = flat && known(flat.tags.White) + known(flat.tags.Black);
    if (!hasPlayers || !this.#choice.hidden) return "";
    const tags = flat.tags.Event === heading ? { ...flat.tags, Event: "" } : flat.tags;
    return titleOf({ ...flat, tags, number: undefined });
  }
}

/** @param {FlatTree} flat */
function showTags({ tags }) {
  const shown = Object.entries(tags).filter(([, value]) => known(value));
  byId("tags").replaceChildren(
    ...shown.flatMap(([name, value]) => [make("dt", "muted", name), make("dd", "", value)]),
  );
  byId("tag-part").hidden = shown.length === 0;
}
