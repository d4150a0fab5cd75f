/** The keys that go through the tree. */

import { byId } from "../page.js";
import { attempt } from "./page.js";
import { endOf, sibling } from "./tree.js";

// These have their own use for the arrow keys.
const OWN_KEYS = "textarea, input:not([type=checkbox]), select, dialog, [role=slider]";

/** @param {import("./game_view.js").GameView} view */
export function listenToKeys(view) {
  /** @type {Record<string, () => import("./tree.js").TreeNode | null | undefined>} */
  const targets = {
    ArrowLeft: () => view.node.parent,
    ArrowRight: () => view.node.children[0],
    ArrowUp: () => sibling(view.node, -1),
    ArrowDown: () => sibling(view.node, 1),
    Home: () => view.tree.root,
    End: () => endOf(view.node),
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
    if (altKey || ctrlKey || metaKey || shiftKey || view.isEditing || view.onTry) return;
    if (!(target instanceof Element)) return;
    if (target.closest(OWN_KEYS)) return;
    if (board.contains(target) && !isPointing) return;
    const node = targets[event.key]?.();
    if (!node) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(() => view.goTo(node));
  }
  document.addEventListener("keydown", walk, { capture: true });
}
