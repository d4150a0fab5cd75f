// The dialog with the options for a new game.

import { api, fetchPosition } from "../api.js";
import { drawingOf } from "../board/drawings.js";
import { t } from "../i18n.js";
import { rememberName } from "../names.js";
import { byId, capitalised, messageOf, setText } from "../page.js";
import { recall, remember } from "../storage.js";
import { OddsPicker } from "./odds.js";

/**
 * @typedef {object} Wish
 * @property {string} game
 * @property {number} startCount
 * @property {string} [summary]
 * @property {string} [credit]
 * @property {string} [fen]
 * @property {Color} [side] to play from that position
 */

// The fields that suit any game. A position and odds belong to one.
const REMEMBERED = ["opponent", "side", "level", "clock", "minutes", "increment"];

const dialog = byId("options", HTMLDialogElement);
const form = byId("options-form", HTMLFormElement);
const input = (/** @type {string} */ id) => byId(id, HTMLInputElement);
const field = (/** @type {string} */ name) =>
  /** @type {RadioNodeList | HTMLInputElement} */ (form.elements.namedItem(name));
const odds = new OddsPicker();
let game = "";
let isShuffled = false;
let sideNames = { white: "", black: "" };

/** @param {Wish} wish */
export async function openOptions(wish) {
  const [drawing, usual] = await Promise.all([
    drawingOf(wish.game, "white"),
    fetchPosition({ game: wish.game }),
  ]);
  const { name, sides, has_sfen, has_draw_claims, has_odds } = drawing;
  game = wish.game;
  isShuffled = wish.startCount > 1;
  sideNames = { white: capitalised(sides.white), black: capitalised(sides.black) };
  odds.clear();
  input("use-odds").checked = false;
  for (const each of REMEMBERED) field(each).value = recall(each) ?? field(each).value;
  input("tournament").checked = has_draw_claims && recall("tournament") === "true";
  input("fen").value = wish.fen ?? "";
  input("start-number").max = String(wish.startCount - 1);
  byId("more-options", HTMLDetailsElement).open = Boolean(wish.fen) || input("tournament").checked;
  setText(byId("options-title"), name);
  setText(byId("options-summary"), wish.summary ?? "");
  setText(byId("options-credit"), wish.credit ?? "");
  for (const page of ["rules", "learn", "puzzles"]) {
    byId(`options-${page}`, HTMLAnchorElement).href = `/${page}/${encodeURIComponent(game)}`;
  }
  setText(byId("side-white"), sideNames.white);
  setText(byId("side-black"), sideNames.black);
  setText(byId("first-side"), capitalised(t("{side} goes first", { side: sides[usual.turn] })));
  setText(byId("start-label"), t("Start number (0 to {last})", { last: wish.startCount - 1 }));
  const notations = has_sfen ? t("Starting position (FEN or SFEN)") : t("Starting position (FEN)");
  setText(byId("fen-label"), notations);
  byId("tournament-field").hidden = !has_draw_claims;
  byId("odds-field").hidden = !has_odds;
  drawNumber();
  // Whoever plays on from a position takes the side that is to move, unless they ask otherwise.
  const fen = await checkedFen();
  if (fen) field("side").value = wish.side ?? (await fetchPosition({ game, fen })).turn;
  showRelevantOptions();
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

function showRelevantOptions() {
  const clock = byId("clock-options", HTMLFieldSetElement);
  clock.disabled = field("clock").value !== "own";
  clock.hidden = clock.disabled;
  const opponent = field("opponent").value;
  const hasFen = input("fen").value.trim() !== "";
  byId("side-options").hidden = opponent === "friend";
  byId("first-side").hidden = hasFen;
  byId("level-options").hidden = opponent !== "computer";
  byId("online-note").hidden = opponent !== "online";
  byId("correspondence-note").hidden = opponent !== "online" || field("clock").value !== "none";
  showClockReminder();
  showNameFields(opponent === "friend");
  const action = opponent === "online" ? t("Invite a friend") : t("Start the game");
  setText(byId("options-start"), action);
  input("start-number").disabled = !isShuffled || hasFen;
  byId("start-field").hidden = input("start-number").disabled;
  const start = startNumber() === null ? "" : `?start=${startNumber()}`;
  const picture = `/api/rules/${encodeURIComponent(game)}/picture.svg${start}`;
  if (byId("options-picture").getAttribute("src") !== picture) {
    byId("options-picture").setAttribute("src", picture);
  }
  byId("odds").hidden = !input("use-odds").checked;
  setText(byId("options-error"), "");
}

/** On a phone the clock of last time is out of view, and must not come as a surprise. */
function showClockReminder() {
  const clock = chosenClock();
  byId("clock-reminder").hidden = !clock;
  if (!clock) return;
  const time = `${clock.minutes} min${clock.increment ? ` + ${clock.increment} s` : ""}`;
  setText(byId("clock-reminder"), t("Clock: {time}.", { time }));
}

/** @param {boolean} isShared whether both players are at this device */
function showNameFields(isShared) {
  setText(byId("names-title"), isShared ? t("First names") : t("Your first name"));
  input("name").placeholder = isShared ? sideNames.white : "";
  input("name").ariaLabel = isShared ? sideNames.white : t("Your first name");
  input("other-name").placeholder = sideNames.black;
  input("other-name").ariaLabel = sideNames.black;
  input("other-name").hidden = !isShared;
}

/** @param {string} fault */
function showFenFault(fault) {
  setText(byId("fen-error"), fault);
  input("fen").ariaInvalid = String(fault !== "");
}

/** The typed position, null if there is none, or false once its fault is shown. */
async function checkedFen() {
  const fen = input("fen").value.trim();
  /** @type {import("#server").FenAnswer} */
  const answer = fen ? await api("POST", "/api/fen", { game, fen }) : { fen: null, error: null };
  showFenFault(answer.error ?? "");
  return answer.error ? false : answer.fen;
}

function startNumber() {
  const { disabled, value, validity, valueAsNumber } = input("start-number");
  return disabled || value === "" || !validity.valid ? null : valueAsNumber;
}

function drawNumber() {
  const number = input("start-number");
  number.valueAsNumber = Math.floor(Math.random() * (Number(number.max) + 1));
}

/** Odds name cells, so they need the very start that will be played. */
async function showOdds() {
  if (!input("use-odds").checked) return odds.clear();
  const fen = await checkedFen();
  if (fen === false) return;
  if (fen || !isShuffled) return odds.show(game, fen);
  if (!input("start-number").validity.valid) return;
  if (startNumber() === null) drawNumber();
  showRelevantOptions();
  const number = startNumber();
  const start = await api("GET", `/api/rules/${encodeURIComponent(game)}/starts/${number}`);
  if (number === startNumber()) await odds.show(game, start.fen);
}

function chosenClock() {
  const { value } = field("clock");
  if (value === "none") return null;
  const own = [field("minutes").value, field("increment").value];
  const [minutes, increment] = (value === "own" ? own : value.split("+")).map(Number);
  return { minutes, increment };
}

async function startGame() {
  const fen = await checkedFen();
  if (fen === false) {
    byId("more-options", HTMLDetailsElement).open = true;
    input("fen").focus();
    return;
  }
  // The number may have changed a moment ago, with the odds still on the cells of the last.
  await showOdds();
  const { id } = await api("POST", "/api/games", {
    game,
    opponent: field("opponent").value,
    side: field("side").value,
    level: Number(field("level").value),
    clock: chosenClock(),
    fen,
    start: startNumber(),
    odds: odds.cells,
    tournament: input("tournament").checked,
    name: input("name").value,
    other_name: input("other-name").hidden ? null : input("other-name").value,
  });
  // The side that a position gave is no preference.
  for (const each of REMEMBERED) if (!fen || each !== "side") remember(each, field(each).value);
  if (!byId("tournament-field").hidden) remember("tournament", String(input("tournament").checked));
  dialog.close();
  location.assign(`/games/${id}`);
}

/** @param {unknown} error */
const showError = (error) => setText(byId("options-error"), messageOf(error));

form.addEventListener("input", showRelevantOptions);
for (const id of ["use-odds", "fen", "start-number"]) {
  byId(id).addEventListener("change", () => showOdds().catch(showError));
}
byId("shuffle").addEventListener("click", () => {
  drawNumber();
  showRelevantOptions();
  showOdds().catch(showError);
});
rememberName(input("name"));
rememberName(input("other-name"), "other-name");
byId("options-cancel").addEventListener("click", () => dialog.close());
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = byId("options-start");
  if (event.submitter !== button || button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  await startGame().catch(showError);
  button.ariaBusy = null;
});
