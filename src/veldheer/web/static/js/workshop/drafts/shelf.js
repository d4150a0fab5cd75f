/** Opens a draft, keeps each edit of it, and follows what other tabs and devices do to it. */

import { DELETED_DESIGN } from "../../designs.js";
import { t } from "../../i18n.js";
import { keepInTab, recallInTab } from "../../storage.js";
import { showNotice, translated } from "../page.js";
import { changes, redraw, state } from "../store.js";
import {
  allCached,
  cache,
  cached,
  cacheEdit,
  DRAFT,
  isDue,
  isFleeting,
  setReceipt,
} from "./cache.js";
import {
  discard,
  keepCopy,
  newestOf,
  news,
  randomId,
  refresh,
  sendOnLeaving,
  sendSoon,
} from "./sync.js";

/** @import {Draft, Kept} from "../types" */

const HISTORY = "workshop.history";
const UNDOS_KEPT = 40;
const DAY_MILLISECONDS = 86_400_000;
const LOOK_MILLISECONDS = 10_000;

/** Rises when `state.designs` is outdated, as is any answer that is then on its way. */
let designChanges = 0;

/** @param {Kept} kept */
export function resume(kept) {
  for (const { id, isEdited, updated } of allCached()) {
    const isLeft = id === state.kept.id || Date.now() - updated > DAY_MILLISECONDS;
    if (isLeft && !isEdited && id !== kept.id) discard(id);
  }
  Object.assign(state, { past: [], future: [], shownFinding: "" }, historyOf(kept));
  if (kept.id !== state.kept.id) state.checked = { text: "", origin: [0, 0], findings: [] };
  state.opened += 1;
  showNotice("");
  cache(kept);
  show(kept);
  changes.dispatchEvent(new Event("open"));
}

/**
 * @param {Draft} draft
 * @param {Kept["design"]} [design]
 */
export function begin(draft, design = null) {
  resume({ id: randomId(), draft, design, isEdited: false, updated: Date.now() });
}

/** @param {Kept} kept */
function show(kept) {
  if (kept.id !== state.kept.id) history.replaceState(null, "", `/workshop?draft=${kept.id}`);
  state.kept = kept;
  redraw();
}

/** @param {Kept} kept */
function historyOf({ id, updated }) {
  const { past, future, ...when } = recallInTab(HISTORY) ?? {};
  return when.id === id && when.updated === updated ? { past, future } : {};
}

/** Takes over what was done elsewhere to the open draft. Undo brings back what was here. */
function follow() {
  const [kept, old] = [cached(state.kept.id), state.kept];
  if (!kept || kept.updated === old.updated) return redraw();
  if (JSON.stringify(kept.draft) !== JSON.stringify(old.draft)) state.past.push(old.draft);
  show(kept);
  if (JSON.stringify(kept.design) !== JSON.stringify(old.design)) designsChanged();
}

/** Asks the server what has changed. Out of its reach, the page goes on with what it knows. */
export async function lookAround() {
  const asked = designChanges;
  try {
    const designs = await refresh();
    if (asked === designChanges) state.designs = designs;
    await newestOf(state.kept.id);
  } catch {
    // The next look may succeed.
  }
  follow();
}

export function designsChanged() {
  designChanges += 1;
  state.designs = null;
  return lookAround();
}

/** @param {Kept} kept */
function tellOfRival(kept) {
  showNotice(
    t("“{name}” was also changed elsewhere. Both versions are kept, under Open.", {
      name: translated(kept.draft.table.name),
    }),
  );
}

changes.addEventListener("keep", (event) => {
  /** @type {Kept} */
  const before = /** @type {CustomEvent} */ (event).detail;
  const stored = cached(before.id);
  if (!stored) setReceipt(before.id, { confirmed: null, bases: [before.updated] });
  else if (stored.updated !== before.updated) {
    // This tab slept while another edited.
    keepCopy(stored);
    tellOfRival(stored);
    state.kept.updated = Math.max(state.kept.updated, stored.updated + 1);
  }
  cacheEdit(state.kept);
  sendSoon();
});

news.addEventListener("change", follow);
news.addEventListener("moved", (event) => {
  const { kept, to, isRival } = /** @type {CustomEvent} */ (event).detail;
  if (kept.id === state.kept.id) show({ ...state.kept, id: to });
  if (isRival) tellOfRival(kept);
});

addEventListener("storage", ({ key, newValue }) => {
  const isDropped = key?.endsWith(DRAFT + state.kept.id) && newValue === null;
  if (isDropped || key?.endsWith(DELETED_DESIGN)) lookAround();
  else if (key?.endsWith(state.kept.id)) follow();
});

// So that undo still works after trying a game.
addEventListener("pagehide", () => {
  const { id, updated } = state.kept;
  const [past, future] = [state.past, state.future].map((drafts) => drafts.slice(-UNDOS_KEPT));
  keepInTab(HISTORY, { id, updated, past, future });
  sendOnLeaving(id);
});

addEventListener("beforeunload", (event) => {
  if (allCached().some((kept) => isDue(kept) && isFleeting(kept.id))) event.preventDefault();
});

const lookIfSeen = () => document.hidden || lookAround();
setInterval(lookIfSeen, LOOK_MILLISECONDS);
addEventListener("focus", lookIfSeen);
addEventListener("online", () => sendSoon());
// A phone may end a hidden page without a word.
document.addEventListener("visibilitychange", () =>
  document.hidden ? sendOnLeaving(state.kept.id) : lookAround(),
);
