/** The rules that are about the cells of the first rank, when those come, go or move. */

import { fileLetter, placeAt, pointOf } from "./sheet.js";

/** @import {Draft, Sheet} from "./types" */

const WINGS = /** @type {const} */ ([
  ["short", 1],
  ["long", -1],
]);

/** The place that the file calls a1, and the one opposite. @param {Sheet} board */
function cornersOf({ cells }) {
  const points = Object.keys(cells).map(pointOf);
  return [Math.min, Math.max].map((pick) =>
    [0, 1].map((axis) => pick(...points.map((point) => point[axis]))),
  );
}

/**
 * Castling's files, and the cell for en passant, follow the cells that they name.
 * @param {Draft} draft
 * @param {(place: string) => string | null} moved null if the cell goes
 * @param {() => void} reshape
 */
export function withCastlingKept(draft, moved, reshape) {
  const { board, start, table } = draft;
  const [before] = cornersOf(board);
  reshape();
  const [after, far] = cornersOf(board);
  if (![...before, ...after].every(Number.isFinite)) return;
  /** From and to the file's names. @param {string} cell */
  const renamed = (cell) => {
    const [x, y] = pointOf(cell);
    const place = moved(placeAt([x + before[0], y + before[1]]));
    return place && placeAt([pointOf(place)[0] - after[0], pointOf(place)[1] - after[1]]);
  };
  /** At most one of a file's first and third cell goes with a rank. @param {string} file */
  const refiled = (file) => (renamed(`${file}1`) ?? renamed(`${file}3`))?.[0];
  start.rest = start.rest.replace(/^[a-w]\d+/, (cell) => renamed(cell) ?? "-");
  if (!table.castling) return;
  if (start.rights) start.rights = refiledRights(start.rights, refiled);
  const king = Object.keys(start.pieces).find(
    (place) => start.pieces[place].letter === table.ending.king,
  );
  for (const [name, way] of WINGS) {
    const wing = table.castling[name];
    const files = { king: refiled(wing.king), partner: refiled(wing.partner) };
    if (files.king && files.partner) Object.assign(wing, files);
    else if (king && far[0] > after[0]) {
      // As in chess: the king goes two files aside, and its partner lands on the inner side.
      const aside = Math.min(Math.max(pointOf(king)[0] + 2 * way, after[0]), far[0]) - after[0];
      Object.assign(wing, { king: fileLetter(aside), partner: fileLetter(Math.abs(aside - way)) });
    }
  }
}

/**
 * A right may be named by its partner's file.
 * @param {string} rights
 * @param {(file: string) => string | undefined} refiled
 */
function refiledRights(rights, refiled) {
  const left = rights.replace(/[a-j]/gi, (letter) => {
    const file = refiled(letter.toLowerCase()) ?? "";
    return letter === letter.toLowerCase() ? file : file.toUpperCase();
  });
  return left || "-";
}

/**
 * A shuffle must fill the first rank, so a new file gets one more of the piece beside it.
 * @param {Draft} draft
 * @param {string[]} added
 */
export function widenShuffle({ board, start, table }, added) {
  const [[, bottom]] = cornersOf(board);
  for (const [x, y] of table.shuffle ? added.map(pointOf) : []) {
    const model = [x - 1, x + 1]
      .map((file) => start.pieces[placeAt([file, y])])
      .find((piece) => piece && piece.letter !== table.ending.king);
    if (!model) continue;
    start.pieces[placeAt([x, y])] = { ...model };
    if (y === bottom) table.shuffle?.rest.push(model.letter);
  }
}

/**
 * The pieces that leave the first rank leave the shuffle.
 * @param {Draft} draft
 * @param {(place: string) => boolean} goes
 */
export function narrowShuffle({ board, start, table: { shuffle } }, goes) {
  if (!shuffle) return;
  const [[, bottom]] = cornersOf(board);
  for (const [place, { letter }] of Object.entries(start.pieces)) {
    if (!goes(place) || pointOf(place)[1] !== bottom) continue;
    const draw = shuffle.draws.filter(({ piece }) => piece === letter).at(-1);
    if (shuffle.rest.includes(letter)) shuffle.rest.splice(shuffle.rest.lastIndexOf(letter), 1);
    else if (draw?.count && draw.count > 1) draw.count -= 1;
    else shuffle.draws = shuffle.draws.filter((other) => other !== draw);
  }
}
