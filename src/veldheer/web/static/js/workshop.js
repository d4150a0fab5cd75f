// The workshop: draw a game, have it checked, and try it out.
import { byId } from "./page.js";
import { showActions } from "./workshop/actions.js";
import { cursor, listenToBoard } from "./workshop/board_input.js";
import { showBoard } from "./workshop/board_view.js";
import { showFindings } from "./workshop/findings.js";
import { showLosses } from "./workshop/losses.js";
import { openAtStart } from "./workshop/opening.js";
import { showPhoto } from "./workshop/panels/photo.js";
import { mountPlaytest } from "./workshop/playtest/panel.js";
import { mountPrint } from "./workshop/print.js";
import { showPuzzles } from "./workshop/puzzles.js";
import { catchUp, currentText, isBusy } from "./workshop/server.js";
import { changes, draft, redraw, state } from "./workshop/store.js";
import { openPanel, showTabs } from "./workshop/tabs.js";
import { showTeaching } from "./workshop/teaching/panel.js";

const followPlaytest = mountPlaytest(byId("playtest-panel"), currentText);
let isDue = false;

/** Saving changes a draft's source and its revision's number, but not the game. */
function gameVersion() {
  const { board, start, table } = draft();
  return JSON.stringify([board, start, { ...table, revision: undefined }]);
}

function show() {
  isDue = false;
  if (!state.kept.id) return;
  catchUp(() => openPanel().focus?.() ?? null);
  showBoard(openPanel(), cursor.place);
  showPhoto();
  showTabs();
  showFindings();
  showLosses();
  showActions();
  followPlaytest({ opened: state.opened, version: gameVersion() });
  showTeaching();
  showPuzzles();
  byId("workshop").dataset.state = isBusy() ? "checking" : "checked";
}

// One gesture may make many edits; the page follows once.
changes.addEventListener("redraw", () => {
  if (!isDue) queueMicrotask(show);
  isDue = true;
});

listenToBoard(openPanel);
mountPrint(byId("print-panel"), currentText);
await openAtStart();
redraw();
