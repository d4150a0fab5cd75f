// Offers of a draw, a takeback and a rematch: what is said about one, and the answers to it.
import { t } from "../i18n.js";
import { byId, capitalised, otherColor, setText } from "../page.js";
import { onPress } from "./actions.js";

/** @import { Connection } from "./connection.js" */

const READING_MILLISECONDS = 800;
let shownOffer = "";
let readingTimer = 0;

/**
 * An offer from another device may put its buttons under a finger that was on its way to
 * "End turn". So they wait a moment before they take an answer.
 * @param {Offer | null} offer
 */
function holdAnswers(offer) {
  const shown = offer && offer.kind !== "rematch" ? `${offer.kind} ${offer.by}` : "";
  if (shown === shownOffer) return;
  shownOffer = shown;
  /** @param {boolean} isHeld */
  const hold = (isHeld) => {
    for (const id of ["accept-offer", "decline-offer"]) byId(id).ariaDisabled = String(isHeld);
  };
  hold(shown !== "");
  clearTimeout(readingTimer);
  readingTimer = setTimeout(hold, READING_MILLISECONDS, false);
}

/**
 * @param {Offer} offer
 * @param {Drawing["sides"]} sides
 */
function wordsFor({ kind, by }, sides) {
  const [offerer, other] = [{ side: sides[by] }, { side: sides[otherColor(by)] }];
  return {
    draw: {
      theirs: t("{side} offers a draw.", offerer),
      own: t("You have offered a draw."),
      declined: t("{side} declines the draw.", other),
      yes: t("Accept the draw"),
      no: t("Play on"),
    },
    takeback: {
      theirs: t("{side} asks to take a move back.", offerer),
      own: t("You have asked to take your move back."),
      declined: t("{side} does not allow the takeback.", other),
      yes: t("Allow it"),
      no: t("Play on"),
    },
    rematch: {
      theirs: t("{side} wants to play again.", offerer),
      own: t("You have asked to play again."),
      declined: t("{side} does not want to play again now.", other),
      yes: t("Play again"),
      no: t("No, thanks"),
    },
  }[kind];
}

/** The offer that waits for this page's answer. @param {Connection} connection */
export function offerToAnswer({ state: { offer }, tokens }) {
  return offer && !offer.is_declined && tokens[otherColor(offer.by)] ? offer : null;
}

/**
 * Whether an offer stands in the way of the button that makes one of this kind.
 * @param {Connection} connection
 * @param {Offer["kind"]} kind
 */
export function isOffered({ state: { offer }, seat }, kind) {
  return offer?.kind === kind && (!offer.is_declined || offer.by === seat);
}

/**
 * @param {Connection} connection
 * @param {Drawing["sides"]} sides
 */
export function showOffer(connection, sides) {
  const { state, onlySeat } = connection;
  const { offer } = state;
  const words = offer && wordsFor(offer, sides);
  const isOwn = offer !== null && offer.by === onlySeat;
  const canAnswer = offerToAnswer(connection) !== null;
  let text = words?.[isOwn ? "own" : "theirs"];
  if (offer?.is_declined) text = isOwn && state.is_online ? words?.declined : "";
  setText(byId("offer-text"), capitalised(text ?? ""));
  setText(byId("accept-offer"), words?.yes ?? "");
  setText(byId("decline-offer"), words?.no ?? "");
  byId("status").classList.toggle("has-offer", canAnswer);
  holdAnswers(canAnswer && state.is_online ? offer : null);
  byId("offer-buttons").hidden = !canAnswer;
  byId("withdraw-offer").hidden = !isOwn || offer.is_declined;
}

/** @param {State} state */
const goToRematch = ({ rematch }) => rematch && location.assign(`/games/${rematch}`);

/**
 * The opponent has accepted this player's offer of a rematch.
 * @param {Connection} connection
 * @param {State} before
 */
export function followRematch({ state, tokens }, { offer, rematch }) {
  const wasAsked = offer?.kind === "rematch" && !offer.is_declined && tokens[offer.by];
  if (wasAsked && !rematch) goToRematch(state);
}

/** @param {Connection} connection */
export function connectOffers(connection) {
  onPress("accept-offer", async () => {
    const offer = offerToAnswer(connection);
    if (!offer) return;
    const fields = offer.kind === "takeback" ? { version: connection.state.version } : {};
    await connection.change(offer.kind, fields, otherColor(offer.by));
    if (offer.kind === "rematch") goToRematch(connection.state);
  });
  onPress("decline-offer", async () => {
    const offer = offerToAnswer(connection);
    if (offer) await connection.change("decline", {}, otherColor(offer.by));
  });
  onPress("withdraw-offer", () => connection.change("decline"));
  onPress("rematch", async () => {
    await connection.change("rematch");
    goToRematch(connection.state);
  });
}
