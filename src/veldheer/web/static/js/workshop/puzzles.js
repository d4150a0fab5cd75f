/** Find puzzles: short searches one after another, until there are enough. */

import { api } from "../api.js";
import { t } from "../i18n.js";
import { byId, setText, showProblem } from "../page.js";
import { onClick, playableKey } from "./actions.js";
import { followAnswer, savedDesign } from "./design_runs.js";
import { currentText } from "./server.js";
import { changes, state } from "./store.js";
import { followRun } from "./stream.js";

/** @import { FoundPuzzles, PlaytestWaiting, SearchDone, SearchProgress } from "#server" */

const PROBLEM = "puzzles-problem";
// After so many searches in a row without a new puzzle, more are unlikely to help.
const MOST_IN_VAIN = 3;
const bar = byId("puzzles-bar", HTMLProgressElement);
const wanted = byId("puzzles-wanted", HTMLSelectElement);

/** @type {AbortController | null} */
let running = null;
/** @type {FoundPuzzles} */
let found = { count: 0, kept: 0, is_full: false };
const followFound = followAnswer("/api/found-puzzles", found, (answer) => {
  found = answer;
  draw();
});

/** @param {string} text */
const say = (text) => setText(byId("puzzles-status"), text);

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
  setText(byId("find-puzzles"), running ? t("Stop searching") : t("Find puzzles"));
  byId("find-puzzles").classList.toggle("primary", !running);
  byId("find-puzzles").hidden = is_full && !running;
  wanted.disabled = Boolean(running) || is_full;
  bar.hidden = !running;
  byId("solve-puzzles").hidden = !count;
  byId("forget-puzzles").hidden = !kept || Boolean(running);
}

/** @param {AbortController | null} controller */
function setRunning(controller) {
  running?.abort();
  running = controller;
  bar.removeAttribute("value");
  setText(byId("puzzles-progress"), "");
  say("");
  showProblem("", PROBLEM);
  draw();
}

/**
 * All searches are about the game as it is now, whatever is edited meanwhile.
 * @param {AbortSignal} signal
 * @returns {Promise<string>} the last word
 */
async function search(signal) {
  const [text, id, due] = [await currentText(), await savedDesign(signal), Number(wanted.value)];
  say(t("Keep this page open while the computer works."));
  let [added, inVain, round] = [0, 0, 0];
  /** @param {PlaytestWaiting | SearchProgress} news */
  const showNews = (news) => {
    if (news.event === "progress") bar.value = news.share;
    const words =
      news.event === "waiting"
        ? t("Waiting for the server, with {count} ahead of you.", { count: news.ahead })
        : t("Search {round}. New puzzles so far: {added} of {due}.", { round, added, due });
    setText(byId("puzzles-progress"), words);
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

async function start() {
  const controller = new AbortController();
  setRunning(controller);
  try {
    const lastWord = await search(controller.signal);
    if (controller.signal.aborted) return;
    setRunning(null);
    say(lastWord);
  } catch (failure) {
    if (controller.signal.aborted) return;
    setRunning(null);
    showProblem(failure, PROBLEM);
  }
}

function stop() {
  setRunning(null);
  say(t("Stopped. The puzzles of every finished search are kept."));
  followFound(true);
}

async function forget() {
  const { design } = state.kept;
  if (!design || !confirm(t("Delete all the puzzles that were found for this game?"))) return;
  await api("DELETE", `/api/designs/${design.id}/puzzles`);
  await followFound(true);
  say(t("The puzzles are deleted."));
  byId("find-puzzles").focus();
}

byId("find-puzzles").addEventListener("click", () => (running ? stop() : start()));
onClick("solve-puzzles", async () => location.assign(`/puzzles/${await playableKey()}`), PROBLEM);
onClick("forget-puzzles", forget, PROBLEM);
changes.addEventListener("open", () => setRunning(null));
