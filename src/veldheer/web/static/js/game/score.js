// What the players are called, and the score of their rematches.
import { t } from "../i18n.js";
import { byId, capitalised, setText, within } from "../page.js";

/**
 * For sentences: a player's name, or else the side's.
 * @param {State} state
 * @returns {Drawing["sides"]}
 */
export const calledIn = ({ seats }) => ({ white: seats.white.called, black: seats.black.called });

/** @param {number} points */
const pointsText = (points) => (points % 1 ? `${Math.floor(points) || ""}½` : String(points));

/**
 * @param {HTMLElement} player the bar beside the board
 * @param {number | undefined} points undefined in a first game
 */
export function showPoints(player, points) {
  within(player, ".player-score").hidden = points === undefined;
  setText(within(player, ".player-points"), pointsText(points ?? 0));
}

/**
 * In words, beneath the result.
 * @param {State} state
 * @param {Color | null} ownSide
 */
export function showScore({ score, ending, seats }, ownSide) {
  byId("score").hidden = !score || !ending;
  if (!score) return;
  const share = (/** @type {Color} */ color) => {
    const { called, computer } = seats[color];
    const name = color === ownSide ? t("You") : computer ? t("Computer") : capitalised(called);
    return `${name}\u00a0${pointsText(score[color])}`;
  };
  const [first, second] = [share("white"), share("black")];
  const shares = ownSide === "black" ? { first: second, second: first } : { first, second };
  setText(byId("score"), t("Score: {first}, {second}", shares));
}
