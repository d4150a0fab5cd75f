// The dialog with the options for a new game.

import { api } from "../api.js";
import { drawingOf } from "../board/drawings.js";
import { t } from "../i18n.js";
import { byId, capitalised, messageOf, setText } from "../page.js";
import { recall, remember } from "../storage.js";
import { OddsPicker } from "./odds.js";

/** @typedef {{game: string, startCount: number, opponent?: string, fen?: string}} Wish */

const dialog = byId("options", HTMLDialogElement);
const form = byId("options-form", HTMLFormElement);
const input = (/** @type {string} */ id) => byId(id, HTMLInputElement);
const radios = (/** @type {string} */ name) =>
  /** @type {RadioNodeList} */ (form.elements.namedItem(name));
const odds = new OddsPicker();
let game = "";
let isShuffled = false;

/** @param {Wish} wish */
export async function openOptions(wish) {
  game = wish.game;
  isShuffled = wish.startCount > 1;
  const { name, sides, start_fen, has_sfen, has_draw_claims } = await drawingOf(game, "white");
  form.reset();
  odds.clear();
  radios("opponent").value = wish.opponent ?? "computer";
  radios("level").value = recall("level") ?? "1";
  input("fen").value = wish.fen ?? "";
  if (wish.fen?.split(" ")[1] === "b") radios("side").value = "black";
  input("start-number").max = String(wish.startCount - 1);
  byId("more-options", HTMLDetailsElement).open = Boolean(wish.fen);
  setText(byId("options-title"), name);
  setText(byId("side-white"), capitalised(sides.white));
  setText(byId("side-black"), capitalised(sides.black));
  const first = start_fen.split(" ")[1] === "b" ? sides.black : sides.white;
  setText(byId("first-side"), capitalised(t("{side} goes first", { side: first })));
  setText(byId("start-label"), t("Start number (0 to {last})", { last: wish.startCount - 1 }));
  const notations = has_sfen ? t("Starting position (FEN or SFEN)") : t("Starting position (FEN)");
  setText(byId("fen-label"), notations);
  byId("tournament-field").hidden = !has_draw_claims;
  showFenFault("");
  showRelevantOptions();
  if (!dialog.open) dialog.showModal();
}

function showRelevantOptions() {
  const clock = byId("clock-options", HTMLFieldSetElement);
  clock.disabled = !input("use-clock").checked;
  clock.hidden = clock.disabled;
  const opponent = radios("opponent").value;
  byId("side-options").hidden = opponent === "friend";
  byId("first-side").hidden = input("fen").value.trim() !== "";
  byId("level-options").hidden = opponent !== "computer";
  byId("online-note").hidden = opponent !== "online";
  byId("correspondence-note").hidden = opponent !== "online" || !clock.disabled;
  const action = opponent === "online" ? t("Invite a friend") : t("Start the game");
  setText(byId("options-start"), action);
  byId("start-field").hidden = !isShuffled;
  input("start-number").disabled = !isShuffled || input("fen").value.trim() !== "";
  byId("odds").hidden = !input("use-odds").checked;
  setText(byId("options-error"), "");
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
  const field = input("start-number");
  return field.disabled || field.value === "" ? null : field.valueAsNumber;
}

async function showOdds() {
  if (!input("use-odds").checked) return odds.clear();
  const fen = await checkedFen();
  if (fen === false) return odds.clear();
  await odds.show(game, fen ?? (isShuffled ? await shuffledStart() : null));
}

/** Odds name cells, so a start that was left to chance is drawn now. */
async function shuffledStart() {
  const field = input("start-number");
  if (field.value === "" || !field.checkValidity()) {
    field.valueAsNumber = Math.floor(Math.random() * (Number(field.max) + 1));
  }
  const path = `/api/rules/${encodeURIComponent(game)}/starts/${field.valueAsNumber}`;
  return /** @type {string} */ ((await api("GET", path)).fen);
}

async function startGame() {
  const fen = await checkedFen();
  if (fen === false) {
    byId("more-options", HTMLDetailsElement).open = true;
    input("fen").focus();
    return;
  }
  const minutes = input("minutes").valueAsNumber;
  const increment = input("increment").valueAsNumber;
  const { id } = await api("POST", "/api/games", {
    game,
    opponent: radios("opponent").value,
    side: radios("side").value,
    level: Number(radios("level").value),
    clock: input("use-clock").checked ? { minutes, increment } : null,
    fen,
    start: startNumber(),
    odds: input("use-odds").checked ? odds.cells : [],
    tournament: input("tournament").checked,
  });
  remember("level", radios("level").value);
  dialog.close();
  location.assign(`/games/${id}`);
}

/** @param {unknown} error */
const showError = (error) => setText(byId("options-error"), messageOf(error));

form.addEventListener("input", showRelevantOptions);
for (const id of ["use-odds", "fen", "start-number"]) {
  byId(id).addEventListener("change", () => showOdds().catch(showError));
}
// The browser cannot point at a faulty field that is folded away.
input("start-number").addEventListener("invalid", () => {
  byId("more-options", HTMLDetailsElement).open = true;
});
byId("options-cancel").addEventListener("click", () => dialog.close());
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = byId("options-start");
  if (event.submitter !== button || button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  await startGame().catch(showError);
  button.ariaBusy = null;
});
