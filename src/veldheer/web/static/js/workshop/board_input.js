/** Turns the mouse, a finger or the keyboard on the sheet into strokes of the open panel's tool. */

import { distance, targetOf } from "../board/dom.js";
import { byId } from "../page.js";
import { walkFocus } from "./controls.js";
import { centreOf, MARGIN, placesOf, viewSize } from "./sheet.js";
import { draft, redraw } from "./store.js";

/** @import {Panel, Stroke, Touch} from "./types" */

/** A quick drag is followed in steps of this length, so that it skips no cell. */
const STEP = 25;

export const cursor = { place: "" };

/**
 * @param {{x: number, y: number}} spot
 * @returns {Touch}
 */
function touchAt(spot) {
  const place = placesOf(draft().board).reduce((nearest, other) =>
    distance(centreOf(other), spot) < distance(centreOf(nearest), spot) ? other : nearest,
  );
  return { place, ...spot, dx: spot.x - centreOf(place).x, dy: spot.y - centreOf(place).y };
}

/** @param {PointerEvent} event */
function spotOf({ clientX, clientY }) {
  const box = byId("sheet").getBoundingClientRect();
  const scale = viewSize().width / box.width;
  return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
}

/** @param {() => Panel} panel */
export function listenToBoard(panel) {
  const places = byId("places");
  /** @type {{stroke: Stroke, pointer: number, last: Touch} | null} */
  let drag = null;

  places.addEventListener("pointerdown", (event) => {
    const [spot, { width, height }] = [spotOf(event), viewSize()];
    const isOnFrame = Math.min(spot.x, spot.y, width - spot.x, height - spot.y) < MARGIN;
    if (drag || event.button !== 0 || isOnFrame) return;
    const last = touchAt(spot);
    const stroke = panel().stroke?.(last);
    if (!stroke) return;
    drag = { stroke, pointer: event.pointerId, last };
    places.setPointerCapture(event.pointerId);
  });
  places.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const [from, to] = [drag.last, spotOf(event)];
    const steps = Math.ceil(distance(from, to) / STEP);
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      drag.last = touchAt({
        x: from.x + share * (to.x - from.x),
        y: from.y + share * (to.y - from.y),
      });
      drag.stroke.move?.(drag.last);
    }
  });
  for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
    places.addEventListener(name, (event) => {
      if (drag?.pointer !== event.pointerId) return;
      const { stroke } = drag;
      drag = null;
      stroke.end?.(name === "pointerup" ? touchAt(spotOf(event)) : null);
    });
  }

  /** @param {Event} event */
  const placeOf = (event) => targetOf(event, "[data-place]")?.dataset.place ?? "";
  // A click without a pointer comes from the keyboard or a screen reader.
  places.addEventListener("click", (event) => {
    if (event.detail !== 0 || !placeOf(event)) return;
    const touch = touchAt(centreOf(placeOf(event)));
    panel().stroke?.(touch).end?.(touch);
  });
  places.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (panel().press?.(placeOf(event), event.key)) event.preventDefault();
    else walkFocus(event);
  });
  places.addEventListener("focusin", (event) => {
    cursor.place = placeOf(event);
    redraw();
  });
}
