/** Adds and removes files and ranks. A "line" is either of the two. */

import { narrowShuffle, widenShuffle, withCastlingKept } from "./first_rank.js";
import { SIDES } from "./page.js";
import { addCell, moveCells, removeCells, setLine } from "./shaping.js";
import { byRank, placeAt, placesAlong, placesOf, pointOf } from "./sheet.js";

/** @import {Draft, Sheet} from "./types" */

/**
 * The lines that come or go: `count` of them, from number `at`. Files have axis 0, and ranks 1.
 * @typedef {{axis: number, at: number, count: number}} Band
 */

/** A board without pieces has no sides to keep apart. @type {(draft: Draft, where: string) => string} */
const resolved = ({ start }, where) =>
  where === "between" && !Object.keys(start.pieces).length ? "last" : where;

/**
 * How many lines come or go at a time. One line inside would put the triangles' halves out of step.
 * @param {Draft} draft
 * @param {string} where
 */
export const stepOf = (draft, where) =>
  draft.board.lattice !== "squares" && ["between", "middle"].includes(resolved(draft, where))
    ? 2
    : 1;

/**
 * @param {Draft} draft
 * @param {"width" | "height"} measure
 * @param {1 | -1} change
 * @param {string} where "between" the sides, in the "middle", or at the "first" or "last" line
 */
export function resize(draft, measure, change, where) {
  const [axis, count] = [measure === "width" ? 0 : 1, stepOf(draft, where)];
  const last = draft.board[measure] - (change < 0 ? count : 0);
  const fixed = { first: 0, middle: Math.floor(last / 2), last }[resolved(draft, where)];
  const bands = Array.from({ length: last + 1 }, (_, at) => ({ axis, at, count }));
  const harm = change > 0 ? harmOfAdding : harmOfRemoving;
  const band = fixed === undefined ? leastOf(bands, (one) => harm(draft, one)) : bands[fixed];
  draft.board[measure] += change * count;
  const moved = mover(band, change);
  withCastlingKept(draft, moved, () =>
    change > 0 ? add(draft, band, fixed === undefined) : remove(draft, band),
  );
}

/**
 * @param {Band[]} bands
 * @param {(band: Band) => number[]} harms the weightiest first
 */
function leastOf(bands, harms) {
  /** @type {(one: number[], other: number[]) => number} */
  const compare = (one, other) => one.map((harm, n) => harm - other[n]).find(Boolean) ?? 0;
  const judged = bands.map((band) => ({ band, harms: harms(band) }));
  return judged.sort((one, other) => compare(one.harms, other.harms))[0].band;
}

/** @type {(place: string, band: Band) => boolean} */
const isIn = (place, { axis, at, count }) =>
  pointOf(place)[axis] >= at && pointOf(place)[axis] < at + count;

/** @type {(place: string, axis: number, lines: number) => string} */
function shifted(place, axis, lines) {
  const point = pointOf(place);
  point[axis] += lines;
  return placeAt(point);
}

/**
 * Where a place ends up; null if it goes.
 * @param {Band} band
 * @param {1 | -1} change
 * @returns {(place: string) => string | null}
 */
const mover = (band, change) => (place) => {
  if (pointOf(place)[band.axis] < band.at) return place;
  return change < 0 && isIn(place, band) ? null : shifted(place, band.axis, change * band.count);
};

/** @param {Draft} draft */
const zonesOf = ({ table }) =>
  Object.values(table.zones ?? {}).flatMap((zone) => SIDES.map((side) => zone[side]));

/** @type {(board: Sheet, axis: number) => number} */
function middleOf({ cells }, axis) {
  const lines = Object.keys(cells).map((place) => pointOf(place)[axis]);
  return (Math.min(...lines) + Math.max(...lines)) / 2;
}

/** @type {(draft: Draft, band: Band) => number[]} */
function harmOfAdding(draft, { axis, at, count }) {
  /** @param {string[]} places */
  const isSplit = (places) => new Set(places.map((place) => pointOf(place)[axis] < at)).size > 1;
  const { pieces } = draft.start;
  const armies = SIDES.map((side) =>
    Object.keys(pieces).filter((place) => pieces[place].side === side),
  );
  return [
    Number(!isSplit(Object.keys(pieces))),
    armies.filter(isSplit).length,
    // Sides face each other along the files, so a zone that a new rank splits gets deeper.
    axis ? zonesOf(draft).filter(isSplit).length : 0,
    // The lines before it are copied, so those should be the middle ones.
    Math.abs(at - (count + 1) / 2 - middleOf(draft.board, axis)),
  ];
}

/** @type {(draft: Draft, band: Band) => number[]} */
function harmOfRemoving(draft, band) {
  const { board, start, table } = draft;
  /** @param {string[]} places */
  const lost = (places) => places.filter((place) => isIn(place, band));
  /** @param {string | undefined} letter */
  const loses = (letter) =>
    Number(lost(Object.keys(start.pieces)).some((place) => start.pieces[place].letter === letter));
  const offCentre = Math.abs(band.at + (band.count - 1) / 2 - middleOf(board, band.axis));
  return [
    Number(lost(Object.keys(board.cells)).length > 0),
    loses(table.ending.king),
    loses(table.castling?.partner),
    Number(lost(Object.keys(start.pieces)).length > 0),
    zonesOf(draft).filter((zone) => zone.length && lost(zone).length === zone.length).length,
    band.axis ? lost(zonesOf(draft).flat()).length : 0,
    offCentre,
  ];
}

/**
 * @param {Sheet} board
 * @param {string[][]} links those that do not fit the board are passed over
 */
function drawLinks(board, links) {
  for (const [from, to] of links) {
    const fits = from in board.cells && to in board.cells && placesAlong(board, from, to).length;
    if (fits) setLine(board, from, to, true);
  }
}

/**
 * @param {Draft} draft
 * @param {Band} band
 * @param {boolean} isCopy whether the new lines repeat those before them, or are plain
 */
function add(draft, band, isCopy) {
  const { board } = draft;
  const { axis, at, count } = band;
  const [cells, links] = [Object.keys(board.cells), board.links];
  const model = { axis, at: at - count, count };
  /** @param {string} place */
  const further = (place) => shifted(place, axis, count);
  const copies = isCopy ? cells.filter((place) => isIn(place, model)) : [];
  const plain = isCopy || board.kind === "lines" ? [] : placesOf(board);
  moveCells(draft, mover(band, 1));
  for (const place of [...copies.map(further), ...plain.filter((place) => isIn(place, band))]) {
    widenZones(draft, place, band);
    addCell(board, place);
  }
  if (!isCopy) return;
  for (const place of copies) board.cells[further(place)] = board.cells[place];
  const starting = links.filter((link) =>
    isIn(link[Number(pointOf(link[1])[axis] < pointOf(link[0])[axis])], model),
  );
  drawLinks(board, [...starting, ...starting.map((link) => link.map(further))]);
  if (axis === 0) widenShuffle(draft, copies.map(further));
}

/**
 * A zone takes in a new cell that lies inside it, or that lengthens a line which it spans.
 * @param {Draft} draft
 * @param {string} place
 * @param {Band} band
 */
function widenZones(draft, place, { axis, count }) {
  const { cells } = draft.board;
  const beside = [-count, count].map((lines) => shifted(place, axis, lines));
  const line = Object.keys(cells).filter(
    (other) => pointOf(other)[1 - axis] === pointOf(place)[1 - axis],
  );
  const around = beside.every((other) => other in cells) ? beside : line;
  for (const zone of around.length > 1 ? zonesOf(draft) : []) {
    if (!around.every((other) => zone.includes(other))) continue;
    zone.push(place);
    zone.sort(byRank);
  }
}

/**
 * @param {Draft} draft
 * @param {Band} band
 */
function remove(draft, band) {
  const { board } = draft;
  /** @param {string} place */
  const goes = (place) => isIn(place, band);
  const arriving = board.links.filter(
    (link) => link.some(goes) && link.some((end) => pointOf(end)[band.axis] < band.at),
  );
  if (band.axis === 0) narrowShuffle(draft, goes);
  removeCells(draft, goes);
  moveCells(draft, mover(band, -1));
  // What ran into the lines that went now runs into those that take their place.
  drawLinks(board, arriving);
}
