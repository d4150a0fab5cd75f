/** The fields for the comments before and after a move. Their codes stay, out of sight. */

import { byId } from "../page.js";
import { codesOf, wordsOf } from "./codes.js";

/**
 * @param {import("./game_view.js").GameView} view
 * @param {string} id
 * @param {"comment" | "starting_comment"} name
 */
function offerField(view, id, name) {
  const field = byId(id, HTMLTextAreaElement);
  let shown = { node: view.node, comment: "", codes: codesOf("") };
  view.watchers.push(() => {
    const { node } = view;
    const comment = node.turn[name];
    // A review reports while somebody types, and must leave the caret alone.
    if (node === shown.node && comment === shown.comment) return;
    shown = { node, comment, codes: codesOf(comment) };
    field.value = wordsOf(comment);
  });
  field.addEventListener("input", () => {
    shown.comment = [field.value, ...shown.codes].filter(Boolean).join(" ");
    shown.node.turn[name] = shown.comment;
    view.commented();
  });
}

/** @param {import("./game_view.js").GameView} view */
export function offerComments(view) {
  offerField(view, "comment", "comment");
  offerField(view, "starting-comment", "starting_comment");
  const field = byId("starting-comment");
  view.watchers.push(() => {
    const { parent, turn } = view.node;
    const hasAlternatives = (parent?.children.length ?? 0) > 1;
    const isInUse = !!parent && field === document.activeElement;
    field.hidden = !(hasAlternatives || isInUse || wordsOf(turn.starting_comment));
  });
}
