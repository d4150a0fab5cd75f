/** The puzzle page: fetches one puzzle after another, and hands each to an attempt. */

import { api } from "./api.js";
import { createBoard } from "./board/board.js";
import { showStory } from "./board/story.js";
import { copyText } from "./clipboard.js";
import { t } from "./i18n.js";
import { byId, setText } from "./page.js";
import { Attempt } from "./puzzles/attempt.js";
import { onPress, say, showRefusal, showStage } from "./puzzles/panel.js";
import { chosenTheme, showStanding } from "./puzzles/standing.js";

/**
 * @import { PuzzleOffer } from "#server"
 * @import { Board } from "./board/board.js"
 */

// As many as the server takes.
const MOST_SKIPPED = 50;

const page = byId("puzzle");
const game = page.dataset.game ?? "";
/** @type {Attempt | null} */
let attempt = null;
/** @type {Promise<Board> | null} */
let loadingBoard = null;
/** @type {string[]} */
let skipped = [];
let requests = 0;

/** @param {Color} orientation */
async function newBoard(orientation) {
  const root = byId("board");
  const board = await createBoard(root, {
    game,
    orientation,
    places: { scope: page, near: root, far: root, bar: byId("step"), settings: byId("settings") },
    onTurn: (turn) => attempt?.play(turn),
    onStory: (told) => showStory(byId("story"), told),
    onRedraw: () => attempt?.redraw(),
  });
  const { width, height, has_reserve } = board.drawing;
  const trays = has_reserve ? 0.28 : 0.12;
  page.style.setProperty("--puzzle-aspect", String(1 / (height / width + trays)));
  return board;
}

/** @param {Color} side */
async function boardFor(side) {
  loadingBoard ??= newBoard(side).catch((error) => {
    loadingBoard = null;
    throw error;
  });
  const board = await loadingBoard;
  await board.setOrientation(side);
  return board;
}

/** @param {string} [id] */
function keepAddress(id) {
  const query = new URLSearchParams(chosenTheme() ? { theme: chosenTheme() } : {});
  const path = id ? `/puzzles/${game}/${id}` : `/puzzles/${game}`;
  history.replaceState(null, "", String(query) ? `${path}?${query}` : path);
  byId("worksheet", HTMLAnchorElement).search = String(query);
  const language = byId("language-switch", HTMLAnchorElement);
  query.set("lang", language.lang);
  language.href = `?${query}`;
}

/** @param {Promise<PuzzleOffer>} loading of several under way, the last one asked for is shown */
async function open(loading) {
  const request = ++requests;
  try {
    const { puzzle, standing, why_none } = await loading;
    if (request !== requests) return;
    attempt?.end();
    attempt = null;
    const board = puzzle && (await boardFor(puzzle.position.turn));
    if (request !== requests) return;
    showStanding(standing, null);
    keepAddress(puzzle?.id);
    setText(byId("copied"), "");
    byId("remove").hidden = !puzzle?.is_own;
    if (puzzle && board) attempt = new Attempt(game, puzzle, board);
    else showNone(t("There is no puzzle here now."), why_none ?? "", "empty");
  } catch (error) {
    if (request !== requests) return;
    if (!attempt) showNone(t("This puzzle cannot be shown."), "", "failed");
    throw error;
  }
}

/**
 * @param {string} headline
 * @param {string} detail
 * @param {"empty" | "failed"} stage
 */
function showNone(headline, detail, stage) {
  loadingBoard?.then((board) => board.showPieces({}, { white: [], black: [] }));
  byId("side").replaceChildren();
  setText(byId("about"), "");
  say(headline, detail);
  showStage(stage);
}

function openNext() {
  const last = attempt?.puzzle;
  if (last && !attempt?.isCounted) skipped = [...skipped, last.id].slice(-MOST_SKIPPED);
  const wish = { theme: chosenTheme() || null, skipped, after: last?.id ?? null };
  return open(api("POST", `/api/puzzles/${game}/next`, wish));
}

async function copyLink() {
  const isCopied = await copyText(location.origin + location.pathname);
  setText(byId("copied"), isCopied ? t("The link to this puzzle is copied.") : "");
}

async function removeOwn() {
  await api("DELETE", `/api/own-puzzles/${game}/${attempt?.puzzle.id}`);
  await openNext();
  byId("words").focus();
}

onPress("remove", removeOwn);
onPress("next", openNext);
onPress("skip", openNext);
onPress("retry", () => attempt?.retry());
onPress("hint", () => attempt?.hint());
onPress("solution", () => attempt?.reveal());
onPress("copy-link", copyLink);
byId("theme").addEventListener("change", () => {
  showRefusal("");
  openNext().catch(showRefusal);
});
// After a wrong try, touching the board is the quickest way to say "again".
byId("board").addEventListener("click", () => attempt?.retry());

const linked = page.dataset.puzzle;
(linked
  ? open(api("GET", `/api/puzzles/${game}/${encodeURIComponent(linked)}`))
  : openNext()
).catch(showRefusal);
