// Says how the game stands, and shows the buttons that fit.
import { t } from "../i18n.js";
import { byId, capitalised, otherColor, setText } from "./page.js";

/** @import { Drawing } from "../types" */
/** @import { Connection } from "./connection.js" */
/** @typedef {{kind: string, title: string, text?: string}} Status */

/**
 * @param {Connection} connection
 * @param {Drawing["sides"]} sides
 * @param {boolean} isLookingBack
 * @returns {Status}
 */
function statusOf({ state, tokens, seat, canMove }, sides, isLookingBack) {
  const { ending, draw_offer: offerer, position } = state;
  const isShared = Boolean(tokens.white && tokens.black);
  if (ending) {
    const { winner, text } = ending;
    if (!winner || !tokens[winner]) return { kind: "ending", title: t("The game is over"), text };
    const title = isShared ? t("Well played, {side}!", { side: sides[winner] }) : t("You win!");
    return { kind: "ending", title, text };
  }
  if (isLookingBack) return { kind: "past", title: t("You are looking at an earlier position.") };
  if (offerer) {
    const kind = tokens[otherColor(offerer)] ? "offer" : "turn";
    return { kind, title: t("{side} offers a draw.", { side: sides[offerer] }) };
  }
  let title = t("It is {side}'s turn", { side: sides[position.turn] });
  if (canMove && !isShared) title = t("Your turn");
  if (state.seats[position.turn].computer) title = t("The computer is thinking…");
  if (!seat) return { kind: "turn", title, text: t("You are watching this game.") };
  if (state.can_claim_draw) return { kind: "turn", title, text: t("A draw can be claimed.") };
  return { kind: "turn", title };
}

/** Against the computer there must be a turn of one's own to undo. @param {Connection} game */
export function hasOwnTurn({ state, tokens }) {
  const lastMover = otherColor(state.position.turn);
  return state.moves.length >= (tokens[lastMover] ? 1 : 2);
}

/**
 * @param {Connection} connection
 * @param {Drawing["sides"]} sides
 * @param {boolean} isLookingBack
 */
export function showStatus(connection, sides, isLookingBack) {
  const { state, seat, canMove } = connection;
  const { kind, title, text = "" } = statusOf(connection, sides, isLookingBack);
  const focused = document.activeElement;
  byId("status").dataset.kind = kind;
  setText(byId("status-title"), capitalised(title));
  setText(byId("status-text"), capitalised(text));
  byId("offer-buttons").hidden = kind !== "offer";
  byId("ending-buttons").hidden = kind !== "ending";
  byId("back-to-game").hidden = kind !== "past";
  byId("rematch").hidden = !seat;
  byId("review-link").hidden = state.moves.length === 0;
  byId("actions").hidden = !seat || kind === "ending";
  byId("takeback").ariaDisabled = String(!hasOwnTurn(connection));
  byId("hint").ariaDisabled = String(!canMove || isLookingBack);
  byId("draw").ariaDisabled = String(state.draw_offer !== null && !state.can_claim_draw);
  byId("draw").classList.toggle("claimable", state.can_claim_draw);
  setText(byId("draw-label"), state.can_claim_draw ? t("Claim draw") : t("Offer draw"));
  // A button that went away would drop the keyboard's place on the page.
  if (focused?.closest(".game-controls [hidden]")) byId("status").focus({ preventScroll: true });
}
