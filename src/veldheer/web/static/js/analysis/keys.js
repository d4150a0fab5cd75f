/** The keys that go through the tree. */

import { byId } from "../page.js";
import { attempt } from "./page.js";
import { endOf, sibling } from "./tree.js";

/** @param {import("./study.js").Study} study */
export function listenToKeys(study) {
  /** @type {Record<string, () => import("./tree.js").TreeNode | null | undefined>} */
  const targets = {
    ArrowLeft: () => study.node.parent,
    ArrowRight: () => study.node.children[0],
    ArrowUp: () => sibling(study.node, -1),
    ArrowDown: () => sibling(study.node, 1),
    Home: () => study.tree.root,
    End: () => endOf(study.node),
  };
  // The board has its own use for these keys, but not for somebody who got there by pointer.
  let isPointing = false;
  const board = byId("board-place");
  board.addEventListener(
    "pointerdown",
    () => {
      isPointing = true;
    },
    { capture: true },
  );

  /** @param {KeyboardEvent} event */
  function walk(event) {
    if (event.key === "Tab") isPointing = false;
    const { target, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (altKey || ctrlKey || metaKey || shiftKey || study.isEditing || study.onTry) return;
    if (!(target instanceof Element)) return;
    if (target.closest("textarea, select, dialog, [role=slider]")) return;
    if (board.contains(target) && !isPointing) return;
    const node = targets[event.key]?.();
    if (!node) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(() => study.goTo(node));
  }
  document.addEventListener("keydown", walk, { capture: true });
}
