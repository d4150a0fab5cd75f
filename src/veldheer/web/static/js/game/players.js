// The two players beside the board, and their clocks. Only the server decides that a flag fell.
import { t } from "../i18n.js";
import { byId, capitalised, otherColor, setText, within } from "../page.js";
import { showPoints, showScore } from "./score.js";

/** @import { Connection } from "./connection.js" */

const LOW_MS = 20_000;
const TENTHS_MS = 10_000;

/** @param {number} milliseconds */
function clockText(milliseconds) {
  if (milliseconds < TENTHS_MS) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const padded = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${padded(minutes)}`;
  return `${lead}:${padded(seconds)}`;
}

/**
 * @param {Color} orientation
 * @returns {[HTMLElement, Color][]}
 */
const places = (orientation) => [
  [byId("player-top"), otherColor(orientation)],
  [byId("player-bottom"), orientation],
];

/**
 * @param {Connection} connection
 * @param {Drawing} drawing
 * @param {Color} orientation
 */
export function showPlayers(connection, drawing, orientation) {
  const { state, onlySeat, isUnderWay } = connection;
  const presence = state.is_online ? connection.presence : null;
  for (const [element, color] of places(orientation)) {
    const side = capitalised(drawing.sides[color]);
    let name = color === onlySeat ? t("You") : capitalised(state.seats[color].name);
    name = state.names[color] ?? name;
    if (color === state.open_seat) name = t("Open seat");
    const emblem = Object.values(drawing.pieces).find((piece) => piece.color === color);
    element.dataset.color = color;
    element.classList.toggle("to-move", isUnderWay && state.position.turn === color);
    element.classList.toggle("has-won", state.ending?.winner === color);
    within(element, ".player-piece").innerHTML = emblem?.svg ?? "";
    setText(within(element, ".player-name"), name);
    setText(within(element, ".player-note"), name === side ? "" : side);
    within(element, ".clock").setAttribute("aria-label", t("Clock of {side}", { side }));
    showPoints(element, state.score?.[color]);
    showPresence(element, color === state.open_seat ? undefined : presence?.[color]);
  }
  const count = presence?.spectators ?? 0;
  byId("spectators").hidden = count === 0;
  setText(byId("spectator-count"), t("Watching: {count}", { count }));
  showScore(state, onlySeat);
  showClocks(connection, orientation);
}

/**
 * @param {HTMLElement} player
 * @param {boolean | undefined} isConnected undefined if that is not known
 */
function showPresence(player, isConnected) {
  const mark = within(player, ".player-presence");
  mark.hidden = isConnected === undefined;
  mark.classList.toggle("is-connected", isConnected === true);
  setText(mark, isConnected ? t("Connected") : t("Not connected"));
}

/**
 * @param {Connection} connection
 * @param {Color} orientation
 */
export function showClocks({ state, receivedAt, seat }, orientation) {
  if (!state.clock) return;
  const shown = places(orientation);
  if (seat) shown.push([byId("rules-dialog"), seat]);
  for (const [element, color] of shown) {
    const clock = within(element, ".clock");
    const isRunning = state.clock.running === color;
    // The computer is charged afterwards, for its thinking alone.
    const used = isRunning && !state.seats[color].computer ? performance.now() - receivedAt : 0;
    const left = Math.max(0, state.clock[`${color}_ms`] - used);
    clock.hidden = false;
    clock.classList.toggle("running", isRunning);
    clock.classList.toggle("low", left < LOW_MS);
    setText(clock, clockText(left));
  }
}
