// Carries a seat to another device, with a link whose fragment holds the seat's token.
import { api } from "../api.js";
import { byId } from "../page.js";
import { onPress } from "./actions.js";
import { showLink } from "./link_box.js";
import { untilAnswered } from "./notice.js";

/** @import { Connection } from "./connection.js" */

const tokenInAddress = () => new URLSearchParams(location.hash.slice(1)).get("seat");

/**
 * Gives this browser the seat that the address names, if it names one.
 * @param {string} id
 */
export async function takeCarriedSeat(id) {
  // A tab that shows this game already does not load it again for a new fragment.
  addEventListener("hashchange", () => tokenInAddress() && location.reload());
  const token = tokenInAddress();
  if (!token) return;
  history.replaceState(null, "", location.pathname + location.search);
  // A header cannot hold every character that a mangled link can.
  const bearer = encodeURIComponent(token);
  await untilAnswered(() => api("POST", `/api/games/${id}/carry`, undefined, bearer));
}

/** @param {Connection} connection */
export function offerSeatLink(connection) {
  onPress("carry", async () => {
    showLink(byId("seat-link"), await connection.ask("POST", "/seat-link"));
    byId("carrying", HTMLDialogElement).showModal();
  });
}
