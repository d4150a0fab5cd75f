// Calls a player who is looking elsewhere, by the tab's title and with a sound.
import { t } from "../i18n.js";
import { byId } from "../page.js";
import { play } from "../sounds.js";
import { offerToAnswer } from "./offers.js";

/** @import { Connection } from "./connection.js" */

const plainTitle = document.title;

/** @param {Connection} connection */
export function showTitle({ state, onlySeat, canMove, isUnderWay }) {
  let news = "";
  if (onlySeat && canMove) news = t("Your turn");
  else if (onlySeat && isUnderWay && state.is_online && !state.moves.length) {
    news = t("Your friend is here");
  }
  const title = news ? `${news} · ${plainTitle}` : plainTitle;
  if (document.title !== title) document.title = title;
}

/**
 * @param {Connection} connection
 * @param {State} before
 */
export function callPlayer(connection, before) {
  const { state, seat, canMove } = connection;
  if (!state.is_online || !seat) return;
  const offer = offerToAnswer(connection);
  const isNewOffer = offer !== null && JSON.stringify(offer) !== JSON.stringify(before.offer);
  const hasBegun = before.open_seat !== null && connection.isUnderWay;
  // Whoever is on the page hears the move itself.
  const isTurnMissed = canMove && state.version !== before.version && !document.hasFocus();
  if (isNewOffer || hasBegun || isTurnMissed) play("call");
  if (isNewOffer) byId("offer-buttons").scrollIntoView({ block: "nearest" });
  if (hasBegun) scrollToPlay();
}

/** The board, the clocks and the status are all on the first screen. */
export function scrollToPlay() {
  scrollTo({ top: 0 });
}
