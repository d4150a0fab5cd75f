/** The words by which a game is known in a list. */

import { t } from "../../i18n.js";
import { unreadIn } from "../codes.js";
import { LONGEST_NAME } from "./requests.js";

/**
 * @import { FlatTree } from "../tree.js"
 * @import { ListedGame } from "#server"
 */

const LONGEST_TITLE = 90;
const OPENING_TURNS = 4;

/** @param {string | undefined} value PGN writes what is unknown as ? or *. */
export const known = (value) => (value && /[^?.*\s]/.test(value) ? value : "");

/**
 * Never through the middle of a character.
 * @param {string} text
 * @param {number} length
 */
export const shortened = (text, length = LONGEST_NAME) => [...text].slice(0, length).join("");

/** @param {Record<string, string>} tags */
export function playersOf(tags) {
  const players = [known(tags.White), known(tags.Black)];
  return players.some(Boolean) ? players.map((name) => name || "?").join(" – ") : "";
}

/** @param {Pick<ListedGame, "tags" | "opening"> & Partial<ListedGame>} heading */
export function titleOf({ tags, opening, has_slip }) {
  const words = [playersOf(tags), known(tags.Event)].filter(Boolean);
  if (!words.length) words.push(opening[document.documentElement.lang] || t("Position"));
  if (known(tags.Result)) words.push(known(tags.Result));
  const title = shortened(words.join(" · "), LONGEST_TITLE);
  // In front, since a narrow list cuts off the end.
  return has_slip ? t("(slip) {title}", { title }) : title;
}

/** @param {FlatTree} flat */
export function headingOf({ tags, comment, turns, language }) {
  const first = turns.slice(0, OPENING_TURNS).filter((turn, at) => turn.parent === at - 1);
  const opening = { [language]: first.map((turn) => turn.san).join(" ") };
  const has_slip = [{ comment }, ...turns].some((part) => unreadIn(part.comment).length > 0);
  return { tags, opening, has_slip };
}

/** @param {number} count */
export const gamesInWords = (count) => (count === 1 ? t("1 game") : t("{count} games", { count }));
