/** Tells a click from a drag, for mouse, finger and pen alike. */

/** @import { Spot } from "./dom.js" */
/** @import { Held } from "./steps.js" */
import { distance, targetOf } from "./dom.js";

// A child's tap wanders further than a mouse does.
const MOUSE_SLACK = 5;
const FINGER_SLACK = 12;

/**
 * @typedef {object} Gestures
 * @property {(held: Held) => boolean} press true if this picked the piece up
 * @property {(held: Held, isByKey: boolean) => void} click
 * @property {(held: Held, point: Spot) => void} drag
 * @property {(held: Held, point: Spot | null) => void} drop without a point if it was broken off
 */

/**
 * @param {Event} event
 * @returns {Held | null}
 */
function heldBy(event) {
  const { cell, reserve } = targetOf(event, "[data-cell], button[data-reserve]")?.dataset ?? {};
  if (cell) return { cell };
  return reserve ? { symbol: reserve } : null;
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {Gestures} gestures
 */
export function followPointer(root, signal, gestures) {
  let isClickSpent = false;

  const onPress = (/** @type {PointerEvent} */ down) => {
    if (!down.isPrimary || down.button !== 0) return;
    const held = heldBy(down);
    isClickSpent = held !== null && gestures.press(held);
    if (!held || !targetOf(down, ".can-lift, .can-premove")) return;

    const slack = down.pointerType === "mouse" ? MOUSE_SLACK : FINGER_SLACK;
    const listening = new AbortController();
    let isDragging = false;
    const follow = (/** @type {PointerEvent} */ event) => {
      if (event.pointerId !== down.pointerId) return;
      const point = { x: event.clientX, y: event.clientY };
      if (event.type === "pointermove") {
        isDragging ||= distance(point, { x: down.clientX, y: down.clientY }) > slack;
        if (isDragging) gestures.drag(held, point);
        return;
      }
      listening.abort();
      if (!isDragging) return;
      isClickSpent = true;
      gestures.drop(held, event.type === "pointerup" ? point : null);
    };
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      window.addEventListener(type, follow, { signal: listening.signal });
    }
  };

  // Keys and screen readers click too, without a press before it.
  const onClick = (/** @type {MouseEvent} */ event) => {
    const [held, isByKey] = [heldBy(event), event.detail === 0];
    if (held && (isByKey || !isClickSpent)) gestures.click(held, isByKey);
    // So that the page can tell the board's own clicks from those beside it.
    if (held || isClickSpent) event.preventDefault();
    isClickSpent = false;
  };
  root.addEventListener("pointerdown", onPress, { signal });
  root.addEventListener("click", onClick, { signal });
}
