/** The dialog with a visitor's studies: to open, rename, delete and bring back. */

import { api } from "../../api.js";
import { ask } from "../../game/question.js";
import { t } from "../../i18n.js";
import { byId, dayAndTime, make, makeButton, messageOf, within } from "../../page.js";
import { onClick, showBoard } from "../page.js";
import { listStudies, pathOf, setDeleted } from "./requests.js";
import { LEAST_TO_SEARCH, matcherFor } from "./search.js";
import { gamesInWords, headingOf, titleOf } from "./titles.js";

/**
 * @import { GameView } from "../game_view.js"
 * @import { StudyView } from "#server"
 * @import { OpenGame } from "./requests.js"
 */

export class Library {
  /** @type {StudyView[]} */
  #studies = [];
  /** @type {Map<string, OpenGame[]>} Unsaved changes, which come back with their deleted study. */
  #withdrawn = new Map();
  #dialog = byId("studies-dialog", HTMLDialogElement);
  #search = byId("studies-search", HTMLInputElement);
  #view;

  /** @param {GameView} view */
  constructor(view) {
    this.#view = view;
    onClick("studies", () => {
      this.#search.value = "";
      byId("studies-news").replaceChildren();
      this.#dialog.showModal();
      return this.#run(() => view.shelf.outbox.send());
    });
    onClick("studies-close", () => this.#dialog.close());
    this.#search.addEventListener("input", () => this.#show());
  }

  /**
   * Does something, and shows the list as it then is.
   * @param {() => unknown} action
   */
  async #run(action) {
    byId("studies-problem").textContent = "";
    try {
      await action();
      if (this.#dialog.open) this.#studies = await listStudies();
    } catch (error) {
      byId("studies-problem").textContent = messageOf(error);
    }
    this.#show();
  }

  #show() {
    const matches = matcherFor(this.#search.value);
    const found = this.#studies.filter(({ name }) => matches(name));
    const unsaved = this.#view.shelf.outbox.entries.filter(({ failure }) => failure);
    const rows = {
      unsaved: unsaved.map(({ game }) => this.#unsavedRow(game)),
      kept: found.filter((one) => !one.is_deleted).map((one) => this.#keptRow(one)),
      deleted: found.filter((one) => one.is_deleted).map((one) => this.#deletedRow(one)),
    };
    for (const [kind, items] of Object.entries(rows)) {
      byId(`studies-${kind}`).replaceChildren(...items);
    }
    byId("studies-bin").hidden = !rows.deleted.length;
    byId("studies-none").hidden =
      rows.kept.length + unsaved.length > 0 || byId("studies-problem").textContent !== "";
    this.#search.hidden = this.#studies.length < LEAST_TO_SEARCH && !this.#search.value;
    if (!this.#dialog.open || this.#dialog.contains(document.activeElement)) return;
    (byId("studies-news").querySelector("button") ?? byId("studies-close")).focus();
  }

  /**
   * @param {"kept" | "unsaved" | "deleted"} kind
   * @param {string} name
   * @param {string} detail
   * @param {Record<string, () => unknown>} actions by their buttons' `data-action`
   */
  #row(kind, name, detail, actions) {
    const template = byId(`study-row-${kind}`, HTMLTemplateElement);
    const row = within(document.importNode(template.content, true), "li");
    within(row, "bdi").textContent = name;
    within(row, ".muted").textContent = detail;
    for (const [which, action] of Object.entries(actions)) {
      const button = within(row, `[data-action="${which}"]`);
      if (button.title) button.ariaLabel = `${button.title}: ${name}`;
      button.addEventListener("click", () => this.#run(action));
    }
    return row;
  }

  /** @param {StudyView} listed */
  #keptRow(listed) {
    const row = this.#row("kept", listed.name, detailOf(listed), {
      open: () => this.#open(listed.id, null),
      delete: () => this.#delete(listed),
    });
    const rename = within(row, '[data-action="rename"]');
    rename.ariaLabel = `${rename.title}: ${listed.name}`;
    rename.addEventListener("click", () => this.#offerRenaming(row, listed));
    const isOpen = listed.id === this.#view.shelf.game.study.id;
    if (isOpen) within(row, ".study-entry").setAttribute("aria-current", "true");
    return row;
  }

  /** @param {StudyView} listed */
  #deletedRow(listed) {
    return this.#row("deleted", listed.name, detailOf(listed), {
      restore: () => this.#restore(listed, null),
      forget: async () => {
        if (!(await isSure(listed.name))) return;
        byId("studies-news").replaceChildren();
        await api("DELETE", pathOf(listed.id));
        // There may now be room for what was refused.
        await this.#view.shelf.outbox.send();
      },
    });
  }

  /** @param {OpenGame} game */
  #unsavedRow(game) {
    const detail = `${t("Not saved")} · ${titleOf(headingOf(game.flat))}`;
    return this.#row("unsaved", game.study.name, detail, {
      open: () => this.#open(game.study.id, game.number),
      discard: async () => {
        if (!(await isSure(t("Unsaved changes to {name}", { name: game.study.name })))) return;
        this.#view.shelf.outbox.remove(game);
        if (game === this.#view.shelf.game) await this.#view.begin(game.flat.game, null);
      },
    });
  }

  /**
   * @param {string} id
   * @param {number | null} number
   */
  async #open(id, number) {
    await this.#view.open(id, number);
    this.#dialog.close();
    showBoard();
  }

  /**
   * @param {HTMLElement} row
   * @param {StudyView} listed
   */
  #offerRenaming(row, { id, name }) {
    const template = byId("study-renaming", HTMLTemplateElement);
    row.replaceChildren(document.importNode(template.content, true));
    const field = /** @type {HTMLInputElement} */ (within(row, "input"));
    field.value = name;
    field.select();
    field.focus();
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      this.#show();
    });
    within(row, "form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#run(() => this.#rename(id, field.value.trim() || name));
    });
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  async #rename(id, name) {
    await api("PUT", `${pathOf(id)}/name`, { name });
    const { shelf } = this.#view;
    if (shelf.game.study.id === id) shelf.game.study.name = name;
    shelf.showState();
  }

  /** @param {StudyView} listed */
  async #delete(listed) {
    const { game, outbox } = this.#view.shelf;
    const isOpen = game.study.id === listed.id;
    // First off the board, since a review that still runs would bring it back.
    if (isOpen) await this.#view.begin(game.flat.game, null);
    await outbox.send();
    await setDeleted(listed.id, null, true);
    const games = outbox.entries.map((entry) => entry.game);
    const unsaved = games.filter(({ study }) => study.id === listed.id);
    for (const one of unsaved) outbox.remove(one);
    this.#withdrawn.set(listed.id, unsaved);
    const undo = () => this.#run(() => this.#restore(listed, isOpen ? game.number : null));
    const news = make("span", "", t("“{name}” is deleted.", { name: listed.name }));
    byId("studies-news").replaceChildren(news, makeButton("button", undo, t("Undo")));
  }

  /**
   * @param {StudyView} listed
   * @param {number | null} number of the game to put back on the board
   */
  async #restore({ id }, number) {
    await setDeleted(id, null, false);
    for (const game of this.#withdrawn.get(id) ?? []) this.#view.shelf.outbox.add(game);
    this.#withdrawn.delete(id);
    byId("studies-news").replaceChildren();
    if (number !== null) await this.#view.open(id, number);
  }
}

/** @param {StudyView} listed */
function detailOf({ game_count, updated }) {
  return `${gamesInWords(game_count)} · ${dayAndTime(updated * 1000)}`;
}

/** @param {string} text what would go */
function isSure(text) {
  return ask({ title: t("Delete for good?"), text, yes: t("Delete for good"), no: t("Keep it") });
}
