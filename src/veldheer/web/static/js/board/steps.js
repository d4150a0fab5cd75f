/** Questions about the steps that the server offers. No rule is known here. */

/**
 * What the player holds: the piece on a cell, or one beside the board.
 * @typedef {{cell: string, symbol?: undefined} | {symbol: string, cell?: undefined}} Held
 */

/**
 * Whether two symbols are the same piece, whichever way they face.
 * @param {Drawing} drawing
 * @param {string | null | undefined} first
 * @param {string | null | undefined} second
 */
export function isSameKind(drawing, first, second) {
  const [one, other] = [drawing.pieces[first ?? ""], drawing.pieces[second ?? ""]];
  return Boolean(one && other && one.letter === other.letter && one.color === other.color);
}

/**
 * @param {Held} one
 * @param {Held | null} other
 */
export function isSameHeld(one, other) {
  return one.cell === other?.cell && one.symbol === other?.symbol;
}

/**
 * The steps that bring the held piece to a cell.
 * @param {Drawing} drawing
 * @param {Step[]} steps
 * @param {Held | null} held
 */
export function stepsWith(drawing, steps, held) {
  if (!held) return [];
  return steps.filter((step) =>
    held.cell
      ? step.action === "move" && step.from === held.cell
      : step.action === "place" && isSameKind(drawing, step.symbol, held.symbol),
  );
}

/**
 * A step's second cell counts only where no other step ends.
 * @param {Step[]} steps
 * @param {string} cell
 */
export function stepsTo(steps, cell) {
  const direct = steps.filter((step) => step.cell === cell);
  if (direct.length) return direct;
  return steps.filter((step) => step.also === cell && step.from !== cell);
}

/** @param {Step} step */
export function isTurning(step) {
  return step.action === "rotate" || step.action === "release";
}

/**
 * The pieces as they will probably stand, to show until the server has answered.
 * @param {Drawing} drawing
 * @param {Position} position
 * @param {Step} step
 */
export function piecesAfter(drawing, position, step) {
  const pieces = { ...position.pieces };
  const symbol = step.symbol ?? pieces[step.from ?? ""];
  const isOwn = (/** @type {string} */ cell) =>
    step.action === "move" && drawing.pieces[pieces[cell] ?? ""]?.color === position.turn;
  const cell = step.cell && isOwn(step.cell) ? step.also : step.cell;
  // Where two of a side's pieces change places, only the server knows the outcome.
  if (!cell || !symbol || isOwn(cell)) return pieces;
  if (step.from) delete pieces[step.from];
  pieces[cell] = symbol;
  return pieces;
}

/** @param {Step[]} steps */
export function soundOf(steps) {
  if (steps.some((step) => step.captures)) return "capture";
  return steps.length && steps.every(isTurning) ? "rotate" : "move";
}
