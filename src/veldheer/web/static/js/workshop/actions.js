/** What can be done with a draft: undo, save, export, and take it to the other pages. */

import { api } from "../api.js";
import { attempt, byId, setText } from "../page.js";
import { saveFile } from "../save_file.js";
import { showRevisions } from "./drafts/revisions.js";
import { save, showSaving } from "./drafts/saving.js";
import { translated } from "./page.js";
import { checked, currentText } from "./server.js";
import { redo, state, table, undo } from "./store.js";
import { fileStem } from "./texts.js";

/**
 * A second click does not start it twice.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action, problem = "problem") {
  const button = byId(id);
  button.addEventListener("click", async () => {
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    await attempt(action, problem);
    button.ariaBusy = null;
  });
}

async function download() {
  const { text } = await checked();
  saveFile(new Blob([text], { type: "application/toml" }), `${fileStem(table())}.toml`);
}

/** @returns {Promise<string>} */
export const playableKey = async () =>
  (await api("POST", "/api/definitions", { text: await currentText() })).key;

async function invite() {
  const game = await api("POST", "/api/games", { game: await playableKey(), opponent: "online" });
  location.assign(`/games/${game.id}`);
}

export function showActions() {
  const { design, id } = state.kept;
  setText(byId("game-name"), translated(table().name));
  showSaving();
  byId("revisions").hidden = !design || (state.designs !== null && !state.designs[design.id]);
  setText(byId("file-text"), state.checked.text);
  byId("undo").ariaDisabled = String(!state.past.length);
  byId("redo").ariaDisabled = String(!state.future.length);
  const language = byId("language-switch", HTMLAnchorElement);
  language.href = `?draft=${id}&lang=${language.lang}`;
}

byId("undo").addEventListener("click", undo);
byId("redo").addEventListener("click", redo);
onClick("save", save);
onClick("revisions", showRevisions);
onClick("export", download);
onClick("play", async () => location.assign(`/?game=${await playableKey()}`));
onClick("invite", invite, "try-problem");
onClick(
  "analyse",
  async () => location.assign(`/analysis?game=${await playableKey()}`),
  "try-problem",
);
onClick("read-rules", async () => location.assign(`/rules/${await playableKey()}`), "try-problem");
onClick("learn", async () => location.assign(`/learn/${await playableKey()}`), "try-problem");

addEventListener("keydown", (event) => {
  const isTyping =
    event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type);
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || isTyping || !["z", "y"].includes(key)) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});
