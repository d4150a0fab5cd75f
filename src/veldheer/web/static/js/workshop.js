// The workshop: draw a game, have it checked, and try it out.
import { byId } from "./page.js";
import { showActions } from "./workshop/actions.js";
import { cursor, listenToBoard } from "./workshop/board_input.js";
import { showBoard } from "./workshop/board_view.js";
import { showFindings } from "./workshop/findings.js";
import { openAtStart } from "./workshop/opening.js";
import { showPhoto } from "./workshop/panels/photo.js";
import { mountPlaytest } from "./workshop/playtest.js";
import { mountPrint } from "./workshop/print.js";
import { catchUp, currentText, isBusy } from "./workshop/server.js";
import { changes, redraw, state } from "./workshop/store.js";
import { openPanel, showTabs } from "./workshop/tabs.js";

let isDue = false;

function show() {
  isDue = false;
  if (!state.kept.id) return;
  catchUp(() => openPanel().focus?.() ?? null);
  showBoard(openPanel(), cursor.place);
  showPhoto();
  showTabs();
  showFindings();
  showActions();
  byId("workshop").dataset.state = isBusy() ? "checking" : "checked";
}

// One gesture may make many edits; the page follows once.
changes.addEventListener("redraw", () => {
  if (!isDue) queueMicrotask(show);
  isDue = true;
});

listenToBoard(openPanel);
mountPlaytest(byId("playtest-panel"), currentText);
mountPrint(byId("print-panel"), currentText);
await openAtStart();
redraw();
