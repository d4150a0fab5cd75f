/** What can be done with a draft: undo, save, export, and take it to the other pages. */

import { ApiError, api } from "../api.js";
import { t } from "../i18n.js";
import { byId, setText } from "../page.js";
import { saveFile } from "../save_file.js";
import { attempt, translated } from "./page.js";
import { checked, currentText } from "./server.js";
import { draft, keep, redo, state, table, undo } from "./store.js";

/** @import {Design} from "./types" */

/** The design is gone, is somebody else's, or was changed elsewhere. */
const CANNOT_CONTINUE = [403, 404, 409];

/**
 * A second click does not start it twice.
 * @param {string} id
 * @param {() => unknown} action
 */
function onClick(id, action, problem = "problem") {
  const button = byId(id);
  button.addEventListener("click", async () => {
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    await attempt(action, problem);
    button.ariaBusy = null;
  });
}

async function save() {
  const [{ id, design }, text] = [state.kept, await currentText()];
  if (design?.text === text) return;
  /** @type {Design} */
  const saved = await (design
    ? api("PUT", `/api/designs/${design.id}`, { text, revision: design.revision })
    : api("POST", "/api/designs", { text })
  ).catch((error) => {
    const isStuck = design && error instanceof ApiError && CANNOT_CONTINUE.includes(error.status);
    if (!isStuck || !confirm(`${error.message}\n\n${t("Save this draft as a new design?")}`))
      throw error;
    return api("POST", "/api/designs", { text });
  });
  if (id !== state.kept.id) return;
  // The server numbers the revisions, and undo must not bring an old number back.
  const numbered = (/** @type {import("./types").Draft} */ one) =>
    (one.table.revision ?? 1) === saved.revision
      ? one
      : { ...one, table: { ...one.table, revision: saved.revision } };
  [state.past, state.future] = [state.past.map(numbered), state.future.map(numbered)];
  const same = { ...numbered(draft()), source: saved.text };
  keep({
    draft: same,
    design: { id: saved.id, revision: saved.revision, text: saved.text },
    isEdited: true,
  });
}

async function download() {
  const { text } = await checked();
  saveFile(new Blob([text], { type: "application/toml" }), `${table().id}.toml`);
}

/** @returns {Promise<string>} */
const playableKey = async () =>
  (await api("POST", "/api/definitions", { text: await currentText() })).key;

async function invite() {
  const game = await api("POST", "/api/games", { game: await playableKey(), opponent: "online" });
  location.assign(`/games/${game.id}`);
}

export function showActions() {
  const { design, id } = state.kept;
  const isSaved = design?.text === state.checked.text;
  const saved = isSaved
    ? t("Saved as revision {number}", { number: design.revision })
    : t("Draft, kept in this browser");
  setText(byId("game-name"), translated(table().name));
  setText(
    byId("saved"),
    design && !isSaved ? t("Changed since revision {number}", { number: design.revision }) : saved,
  );
  setText(byId("file-text"), state.checked.text);
  byId("undo").ariaDisabled = String(!state.past.length);
  byId("redo").ariaDisabled = String(!state.future.length);
  const language = byId("language-switch", HTMLAnchorElement);
  language.href = `?draft=${id}&lang=${language.lang}`;
}

byId("undo").addEventListener("click", undo);
byId("redo").addEventListener("click", redo);
onClick("save", save);
onClick("export", download);
onClick("play", async () => location.assign(`/?game=${await playableKey()}`));
onClick("invite", invite, "try-problem");
onClick(
  "analyse",
  async () => location.assign(`/analysis?game=${await playableKey()}`),
  "try-problem",
);
onClick("read-rules", async () => location.assign(`/rules/${await playableKey()}`), "try-problem");

addEventListener("keydown", (event) => {
  const isTyping =
    event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type);
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || isTyping || !["z", "y"].includes(key)) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});
