/** The drafts that this browser keeps. */

import { t } from "../i18n.js";
import { recall, remember } from "../page.js";
import { showProblem } from "./page.js";
import { forgetPhoto } from "./photo_store.js";
import { changes, keep, redraw, state } from "./store.js";

/** @import {Draft, Kept} from "./types" */

const PREFIX = "workshop.draft.";
const HISTORY = "veldheer.workshop.history";
const UNDOS_KEPT = 40;
const DAY_MILLISECONDS = 86_400_000;

/**
 * @param {string} id
 * @returns {Kept | null}
 */
export function keptDraft(id) {
  try {
    const kept = JSON.parse(recall(PREFIX + id) ?? "null");
    return kept?.draft?.table?.pieces && kept.draft.board?.cells ? kept : null;
  } catch {
    return null;
  }
}

/** The newest first. */
export function keptDrafts() {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => keptDraft(key.split(PREFIX)[1] ?? "") ?? [])
      .sort((first, second) => second.updated - first.updated);
  } catch {
    return []; // The browser may forbid storage.
  }
}

/** @param {string} id */
export function discard(id) {
  remember(PREFIX + id, null);
  forgetPhoto(id).catch(() => {});
}

/** @param {Kept} kept */
export function resume(kept) {
  // An untouched draft is kept only so that its tab can be reloaded.
  for (const { id, isEdited, updated } of keptDrafts()) {
    const isLeft = id === state.kept.id || Date.now() - updated > DAY_MILLISECONDS;
    if (isLeft && !isEdited && id !== kept.id) discard(id);
  }
  Object.assign(state, { past: [], future: [], shownFinding: "" }, historyOf(kept));
  if (kept.id !== state.kept.id) state.checked = { text: "", origin: [0, 0], findings: [] };
  history.replaceState(null, "", `/workshop?draft=${kept.id}`);
  keep(kept);
  changes.dispatchEvent(new Event("open"));
}

/**
 * @param {Draft} draft
 * @param {Kept["design"]} [design]
 */
export function begin(draft, design = null) {
  const id = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  resume({ id, draft, design, isEdited: false, updated: Date.now() });
}

/** @param {Kept} kept */
function historyOf({ id, updated }) {
  try {
    const { past, future, ...when } = JSON.parse(sessionStorage.getItem(HISTORY) ?? "{}");
    return when.id === id && when.updated === updated ? { past, future } : {};
  } catch {
    return {};
  }
}

changes.addEventListener("keep", () => {
  const text = JSON.stringify(state.kept);
  remember(PREFIX + state.kept.id, text);
  if (recall(PREFIX + state.kept.id) !== text) {
    showProblem(t("The browser cannot keep this draft. Save or export it before you leave."));
  }
});

// So that undo still works after trying a game.
addEventListener("pagehide", () => {
  const { id, updated } = state.kept;
  const [past, future] = [state.past, state.future].map((drafts) => drafts.slice(-UNDOS_KEPT));
  try {
    sessionStorage.setItem(HISTORY, JSON.stringify({ id, updated, past, future }));
  } catch {
    // The draft itself is kept elsewhere.
  }
});

// Another tab has edited this draft, which the next edit here must not wipe out.
addEventListener("storage", ({ key }) => {
  const kept = key?.endsWith(PREFIX + state.kept.id) && keptDraft(state.kept.id);
  if (!kept || kept.updated === state.kept.updated) return;
  state.past.push(state.kept.draft);
  state.kept = kept;
  redraw();
});
