/** The board in words, for those who listen to it. */

import { t } from "../i18n.js";

// Nobody listens to a longer list, and each cell says for itself that the piece can go there.
const MOST_NAMED_CELLS = 30;

/**
 * @param {Drawing} drawing
 * @param {string | null | undefined} symbol
 */
export function pieceName(drawing, symbol) {
  return drawing.pieces[symbol ?? ""]?.name ?? "";
}

/**
 * What a control that makes this step is called.
 * @param {Drawing} drawing
 * @param {Step} step
 */
export function stepName(drawing, step) {
  const [piece, cell] = [pieceName(drawing, step.symbol), step.cell ?? ""];
  switch (step.action) {
    case "rotate":
      return t("Rotate {cell}: {piece}", { cell, piece });
    case "release":
      return t("Release {cell}: {piece}", { cell, piece });
    case "place":
      return t("Put back on {cell}: {piece}", { cell, piece });
    case "give":
      return t("Give back: {piece}", { piece });
    case "end":
      return t("End turn");
    default:
      return t("{piece} to {cell}", { piece, cell });
  }
}

/**
 * Where promoting is a choice.
 * @param {Drawing} drawing
 * @param {Step} step
 * @param {string | undefined} mover
 */
export function promotionName(drawing, { symbol }, mover) {
  const piece = pieceName(drawing, symbol);
  return symbol === mover
    ? t("Do not promote: {piece}", { piece })
    : t("Promote: {piece}", { piece });
}

/**
 * @param {Drawing} drawing
 * @param {string | undefined} symbol
 * @param {Step[]} steps
 */
export function pickedUp(drawing, symbol, steps) {
  const piece = pieceName(drawing, symbol);
  const targets = new Set(steps.map((step) => step.cell));
  if (targets.size > MOST_NAMED_CELLS) {
    return t("Picked up: {piece}. It can go to {count} cells.", { piece, count: targets.size });
  }
  const cells = [...targets].join(", ");
  return cells
    ? t("Picked up: {piece}. It can go to {cells}.", { piece, cells })
    : t("Picked up: {piece}. It cannot move now.", { piece });
}
