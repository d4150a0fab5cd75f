/** The open study: which of its games is on the board, and whether that is saved. */

import { t } from "../../i18n.js";
import { byId, capitalised, dayAndTime, make, makeButton, setText } from "../../page.js";
import { attempt, onClick } from "../page.js";
import { GameList } from "./game_list.js";
import { Outbox } from "./outbox.js";
import { headingOf, playersOf, shortened, titleOf } from "./titles.js";

/**
 * @import { FlatTree } from "../tree.js"
 * @import { Loaded } from "./loading.js"
 * @import { ListedGame, SavedGame } from "#server"
 * @import { OpenGame } from "./requests.js"
 */

export class Shelf {
  /** Set by `put`, which the page awaits before it offers anything else. */
  game = /** @type {OpenGame} */ (/** @type {unknown} */ (null));
  /** @type {ListedGame[]} */
  headings = [];
  outbox = new Outbox(
    () => this.showState(),
    (game, saved, oldNumber) => this.#saved(game, saved, oldNumber),
  );
  /** Called when the game on the board has got a place in a study, or another one. */
  onPlaced = () => {};
  #gameName = "";
  /** @type {OpenGame | null} */
  #deleted = null;
  #list;
  #open;

  /** @param {(id: string, number: number) => Promise<unknown>} open */
  constructor(open) {
    this.#open = open;
    this.#list = new GameList(async (number) => {
      await attempt(() => open(this.game.study.id, number));
      // If that failed, the list must name the game that is still there.
      this.showList();
    });
    onClick("save-again", () => this.outbox.send());
  }

  /** Whether the game on the board is part of a study, be it saved or not. */
  get isStudy() {
    return this.game.number !== null || this.outbox.has(this.game);
  }

  /**
   * @param {Loaded} loaded
   * @param {string} gameName of its rules
   */
  put({ game, headings }, gameName) {
    if (game.study.id !== this.game?.study.id) this.#list.forgetSearch();
    if (this.game) this.tell("");
    this.game = game;
    this.#deleted = null;
    this.headings = headings;
    this.#gameName = gameName;
    this.showList();
    this.showState();
  }

  /** @param {Loaded} loaded the same game, in a study that may have another name or more games */
  refresh({ game, headings }) {
    if (this.#deleted) this.tell("");
    this.#deleted = null;
    this.game.study.name = game.study.name;
    // The list may be open, and must not be rebuilt for nothing.
    const isSame = `${headings.map(titleOf)}` === `${this.headings.map(titleOf)}`;
    this.headings = headings;
    if (!isSame) this.showList();
    this.showState();
  }

  /** Another tab or device has deleted the game on the board. */
  noteDeleted() {
    this.#deleted = this.game;
    this.showState();
    const run = () => this.update(this.game.flat);
    this.tell(t("This game has been deleted elsewhere."), { label: t("Bring back"), run });
  }

  /** @param {FlatTree} flat the game on the board, which has changed */
  update(flat) {
    const { game, isStudy } = this;
    const oldTitle = titleOf(headingOf(game.flat));
    game.flat = flat;
    if (this.#deleted) this.tell("");
    this.#deleted = null;
    game.study.name ||= shortened(
      playersOf(flat.tags) || `${this.#gameName}, ${dayAndTime(Date.now())}`,
    );
    this.outbox.add(game);
    this.#noteHeading(game);
    if (titleOf(headingOf(flat)) !== oldTitle) this.showList();
    if (!isStudy) this.onPlaced();
  }

  /**
   * Something that happened to the study, with what can be done about it.
   * @param {string} text
   * @param {{label: string, run: () => unknown}} [action]
   */
  tell(text, action) {
    const notice = byId("study-notice");
    notice.replaceChildren(...(text ? [make("span", "", text)] : []));
    if (action) notice.append(makeButton("button", () => attempt(action.run), action.label));
  }

  showList() {
    const count = this.headings.length;
    this.#list.show(this.headings, this.game.number);
    byId("remove-game").hidden = count < 2 || this.game.number === null;
    byId("save-study").hidden = count < 2;
    byId("save-study").textContent = t("Save all {count} games", { count });
    byId("save-pgn").textContent = count < 2 ? t("Save PGN") : t("Save this game");
    const caption = make("bdi", "muted", count < 2 ? this.#caption() : "");
    byId("game-name").replaceChildren(this.#gameName, " ", caption);
  }

  /** The players, without saying the name of the rules again. */
  #caption() {
    const { tags } = this.game.flat;
    const Event = tags.Event === this.#gameName ? "" : (tags.Event ?? "");
    return playersOf(tags) && titleOf({ tags: { ...tags, Event }, opening: {} });
  }

  /** @param {{failure: string}} [unsaved] the outbox's entry for the game on the board */
  #stateOf(unsaved) {
    if (unsaved) return unsaved.failure ? "failed" : "saving";
    if (this.#deleted === this.game) return "failed";
    return this.isStudy ? "saved" : "none";
  }

  showState() {
    if (!this.game) return;
    const { entries } = this.outbox;
    const own = entries.find(({ game }) => game === this.game);
    const state = this.#stateOf(own);
    const words = { failed: t("Not saved"), saving: t("Saving…"), saved: t("Saved"), none: "" };
    byId("saved").dataset.state = state;
    setText(byId("saved"), words[state]);
    const name = this.isStudy ? this.game.study.name : t("Your work is saved as you go.");
    setText(byId("study-name"), name);
    const failed = own?.failure ? own : entries.find(({ failure }) => failure);
    byId("unsaved").hidden = !failed;
    if (!failed) return;
    const sentences = [
      t("“{name}” is not saved.", { name: failed.game.study.name }),
      capitalised(failed.failure).replace(/\.?$/, "."),
      failed.isKept
        ? t("This browser keeps your changes, and goes on trying.")
        : t("This browser cannot keep your changes either. Save the PGN before you leave."),
    ];
    setText(byId("unsaved-cause"), sentences.join(" "));
  }

  /**
   * @param {OpenGame} game
   * @param {SavedGame} saved
   * @param {number | null} oldNumber
   */
  #saved(game, { number, is_revived }, oldNumber) {
    const { id, name } = game.study;
    if (number !== oldNumber && id === this.game?.study.id) {
      this.#noteHeading(game);
      this.showList();
      if (game === this.game) this.onPlaced();
    }
    if (oldNumber !== null && number !== oldNumber) {
      const shown = game === this.game ? oldNumber : number;
      const text = t(
        "Game {theirs} of “{name}” was changed elsewhere too. Both versions are kept: this page's is game {ours}.",
        { name, theirs: oldNumber, ours: number },
      );
      const label = t("Show game {number}", { number: shown });
      this.tell(text, { label, run: () => this.#open(id, shown) });
    } else if (is_revived) {
      this.tell(t("This game had been deleted elsewhere. Your change has brought it back."));
    }
  }

  /** @param {OpenGame} game of the open study */
  #noteHeading({ number, flat }) {
    if (number === null) return;
    const heading = { number, ...headingOf(flat) };
    const old = this.headings.find((other) => other.number === number);
    if (old) Object.assign(old, heading);
    else this.headings.push(heading);
  }
}
