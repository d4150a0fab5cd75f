/** Find puzzles: short searches one after another, until there are enough. */

import { api } from "../api.js";
import { t } from "../i18n.js";
import { byId, setText } from "../page.js";
import { onClick, playableKey } from "./actions.js";
import { followAnswer, savedDesign } from "./design_runs.js";
import { RunPanel } from "./run_panel.js";
import { currentText } from "./server.js";
import { changes, state } from "./store.js";
import { followRun } from "./stream.js";

/** @import { FoundPuzzles, PlaytestWaiting, SearchDone, SearchProgress } from "#server" */

const PROBLEM = "puzzles-problem";
// After so many searches in a row without a new puzzle, more are unlikely to help.
const MOST_IN_VAIN = 3;
const panel = new RunPanel(
  { bar: "puzzles-bar", progress: "puzzles-progress", status: "puzzles-status", problem: PROBLEM },
  draw,
);
const wanted = byId("puzzles-wanted", HTMLSelectElement);

/** @type {FoundPuzzles} */
let found = { count: 0, kept: 0, is_full: false };
const followFound = followAnswer("/api/found-puzzles", found, (answer) => {
  found = answer;
  draw();
});

export function showPuzzles() {
  followFound();
  draw();
}

function draw() {
  const { count, kept, is_full } = found;
  const outdated = kept ? t("The rules have changed, so the puzzles no longer fit.") : "";
  setText(
    byId("puzzles-found"),
    count ? t("Puzzles for this game: {count}.", { count }) : outdated,
  );
  setText(byId("find-puzzles"), panel.isRunning ? t("Stop searching") : t("Find puzzles"));
  byId("find-puzzles").classList.toggle("primary", !panel.isRunning);
  byId("find-puzzles").hidden = is_full && !panel.isRunning;
  wanted.disabled = panel.isRunning || is_full;
  panel.bar.hidden = !panel.isRunning;
  byId("solve-puzzles").hidden = !count;
  byId("forget-puzzles").hidden = !kept || panel.isRunning;
}

/**
 * All searches are about the game as it is now, whatever is edited meanwhile.
 * @param {AbortSignal} signal
 * @returns {Promise<string>} the last word
 */
async function search(signal) {
  const [text, id, due] = [await currentText(), await savedDesign(signal), Number(wanted.value)];
  panel.say(t("Keep this page open while the computer works."));
  let [added, inVain, round] = [0, 0, 0];
  /** @param {PlaytestWaiting | SearchProgress} news */
  const showNews = (news) => {
    if (news.event === "progress") panel.bar.value = news.share;
    const words =
      news.event === "waiting"
        ? t("Waiting for the server, with {count} ahead of you.", { count: news.ahead })
        : t("Search {round}. New puzzles so far: {added} of {due}.", { round, added, due });
    panel.showProgress(words);
  };
  while (added < due && inVain < MOST_IN_VAIN && !found.is_full) {
    round += 1;
    showNews({ event: "progress", share: 0 });
    /** @type {SearchDone} */
    const done = await followRun(`/api/designs/${id}/puzzles`, { text }, signal, showNews);
    added += done.added;
    inVain = done.added ? 0 : inVain + 1;
    await followFound(true);
  }
  return added
    ? t("The search is done. New puzzles: {added}.", { added })
    : t(
        "No new puzzles were found. In this game, one move is seldom clearly better than all others.",
      );
}

function stop() {
  panel.stop();
  panel.say(t("Stopped. The puzzles of every finished search are kept."));
  followFound(true);
}

async function forget() {
  const { design } = state.kept;
  if (!design || !confirm(t("Delete all the puzzles that were found for this game?"))) return;
  await api("DELETE", `/api/designs/${design.id}/puzzles`);
  await followFound(true);
  panel.say(t("The puzzles are deleted."));
  byId("find-puzzles").focus();
}

byId("find-puzzles").addEventListener("click", () =>
  panel.isRunning ? stop() : panel.run(search),
);
onClick("solve-puzzles", async () => location.assign(`/puzzles/${await playableKey()}`), PROBLEM);
onClick("forget-puzzles", forget, PROBLEM);
changes.addEventListener("open", () => panel.stop());
