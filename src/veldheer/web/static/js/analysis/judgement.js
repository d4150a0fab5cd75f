/** What the server says about one turn, and the words and signs for it. */

import { api } from "../api.js";
import { t } from "../i18n.js";
import { make } from "../page.js";

/**
 * @import { AdvisedTurn, Judgement, Standing } from "#server"
 * @import { Tree, TreeNode } from "./tree.js"
 * @typedef {NonNullable<Judgement["mark"]>} Mark
 */

const LEVEL_SCORE = 40;
const ACCURACY_POWER = 4;
const NULL_TURN = "0000";

/** @type {Record<Mark, {sign: string, nag: number, verdict: string}>} */
export const MARKS = {
  inaccuracy: { sign: "?!", nag: 6, verdict: t("An inaccuracy.") },
  mistake: { sign: "?", nag: 2, verdict: t("A mistake.") },
  blunder: { sign: "??", nag: 4, verdict: t("A blunder.") },
};

/**
 * @param {Tree} tree
 * @param {TreeNode} from
 * @param {string} move
 * @param {Judgement} [next] of the turn after it, which knows how the game went on
 * @returns {Promise<Judgement>}
 */
export function judge(tree, from, move, next) {
  return api("POST", "/api/analysis/review", { ...tree.lineTo(from), move, reply: next?.best });
}

/**
 * From 0 to 1, as engine/review/judging.py has it. Null until all the turns are judged.
 * @param {TreeNode[]} nodes one side's turns
 */
export function accuracyOf(nodes) {
  const played = nodes.filter(({ turn }) => turn.move !== NULL_TURN);
  let squares = 0;
  for (const { turn } of played) {
    if (!turn.review) return null;
    squares += (turn.review.before.expectation - turn.review.after.expectation) ** 2;
  }
  return played.length ? (1 - Math.sqrt(squares / played.length)) ** ACCURACY_POWER : null;
}

/** @param {Judgement} judgement */
export function verdictOf({ mark, allows_win, misses_win }) {
  if (allows_win) return t("A blunder: now the opponent can force a win.");
  if (misses_win) return t("A blunder: there was a forced win.");
  return mark ? MARKS[mark].verdict : "";
}

/** @param {AdvisedTurn} advice */
export const sanOf = ({ move, sans }) => sans[document.documentElement.lang] ?? move;

/**
 * The side that played this node's turn.
 * @param {TreeNode} node
 * @returns {Color}
 */
export const moverOf = (node) => (node.ply % 2 ? "black" : "white");

/** @param {TreeNode} node */
export function numbered({ ply, turn }) {
  const sign = turn.review?.mark ? MARKS[turn.review.mark].sign : "";
  return `${Math.floor(ply / 2) + 1}${ply % 2 ? "…" : "."}\u00a0${turn.san}${sign}`;
}

/** @param {Mark} mark */
export function badge(mark) {
  const shown = make("span", "review-badge", MARKS[mark].sign);
  shown.dataset.tone = mark;
  return shown;
}

/**
 * Who is ahead, in words.
 * @param {Pick<Standing, "score" | "wins_in">} standing
 * @param {Drawing["sides"]} sides
 */
export function standingInWords({ score, wins_in }, sides) {
  const side = sides[score > 0 ? "white" : "black"];
  if (wins_in === 0) return t("{side} has won", { side });
  if (wins_in !== null) return t("{side} can force a win", { side });
  return Math.abs(score) < LEVEL_SCORE ? t("It is about equal") : t("{side} is ahead", { side });
}

/** @param {Pick<Standing, "score" | "wins_in">} standing */
export function standingInFigures({ score, wins_in }) {
  if (wins_in !== null) return wins_in ? `#${wins_in}` : "";
  const pawns = new Intl.NumberFormat(document.documentElement.lang, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
    signDisplay: "exceptZero",
  });
  return pawns.format(score / 100);
}
