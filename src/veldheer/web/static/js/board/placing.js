/** Finds room on the board for a panel of choices. All is in the drawing's units. */

/** @import { Spot } from "./dom.js" */
import { distance } from "./dom.js";

/** @typedef {Spot & {cost: number}} Obstacle a cell, and how bad it is to cover it */

const CELL = 100;
const STRIDE = CELL / 2;
// A panel may touch the rim of a cell.
const REACH = 0.48 * CELL;

/**
 * Every place along one side of the board where something of this length can start.
 * @param {number} length
 * @param {number} room
 */
function starts(length, room) {
  const last = Math.max(0, room - length);
  const count = Math.ceil(last / STRIDE) + 1;
  return Array.from({ length: count }, (_, index) => Math.min(last, index * STRIDE));
}

/**
 * The row, column or block that covers least, and then lies nearest.
 * @param {{width: number, height: number}} board
 * @param {{count: number, size: number, near: Spot}} choices
 * @param {Obstacle[]} obstacles
 */
export function placePanel(board, { count, size, near }, obstacles) {
  let best = { left: 0, top: 0, width: board.width, height: board.height, columns: count };
  let lowest = Infinity;
  for (let columns = count; columns > 0; columns--) {
    const rows = Math.ceil(count / columns);
    const shrink = Math.min(1, board.width / (columns * size), board.height / (rows * size));
    const [width, height] = [columns * size * shrink, rows * size * shrink];
    const untidiness = CELL * (columns * rows - count + 1000 * (1 - shrink));
    for (const left of starts(width, board.width)) {
      for (const top of starts(height, board.height)) {
        const middle = { x: left + width / 2, y: top + height / 2 };
        let total = untidiness + distance(middle, near);
        for (const { x, y, cost } of obstacles) {
          const isAcross = Math.abs(x - middle.x) < width / 2 + REACH;
          if (isAcross && Math.abs(y - middle.y) < height / 2 + REACH) total += cost;
        }
        if (total < lowest) [best, lowest] = [{ left, top, width, height, columns }, total];
      }
    }
  }
  return best;
}
