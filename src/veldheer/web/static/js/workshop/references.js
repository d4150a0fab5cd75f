/** Renames or removes a piece or a zone in every place where the draft mentions it. */

import { isTurned, turned } from "./letters.js";
import { put } from "./store.js";

/** @import {Draft, Table} from "./types" */

/**
 * @param {any} holder
 * @param {string} key of one name or a list of them
 * @param {string} old
 * @param {string | null} name
 * @returns {boolean} whether nothing is left
 */
function replaceIn(holder, key, old, name) {
  const names = [holder?.[key] ?? []].flat();
  if (!names.includes(old)) return false;
  const left = names.flatMap((other) => (other === old ? (name ?? []) : other));
  holder[key] = Array.isArray(holder[key]) || !name ? left : name;
  return left.length === 0;
}

/**
 * @template Value
 * @param {Record<string, Value>} entries
 * @param {string} old
 * @param {string | null} name
 * @returns {Record<string, Value>}
 */
function rekeyed(entries, old, name) {
  const pairs = Object.entries(entries).map(([key, value]) => [key === old ? name : key, value]);
  return Object.fromEntries(pairs.filter(([key]) => key !== null));
}

/** The rules that need a king go with it. @param {Table} table */
export function removeKing(table) {
  const { king, win_by, bare_king, insufficient_material, perpetual_check, declaration, ...rest } =
    table.ending;
  table.ending = { ...rest, no_moves: "loss" };
  delete table.castling;
  delete table.reserve?.drop?.never_mates;
}

/**
 * A piece's other side follows it.
 * @param {Draft} draft
 * @param {string} old
 * @param {string | null} letter
 */
export function replaceLetter(draft, old, letter) {
  replaceKind(draft, old, letter);
  if (!isTurned(old)) replaceKind(draft, turned(old), letter && turned(letter));
}

/**
 * A rule that cannot do without a removed piece goes with it.
 * @param {Draft} draft
 * @param {string} old
 * @param {string | null} letter
 */
function replaceKind({ table, start }, old, letter) {
  /** @type {(holder: unknown, key: string) => boolean} */
  const empties = (holder, key) => replaceIn(holder, key, old, letter);
  const { ending, reserve, shuffle } = table;
  table.pieces = rekeyed(table.pieces, old, letter);
  for (const [place, piece] of Object.entries(start.pieces)) {
    if (empties(piece, "letter")) delete start.pieces[place];
  }
  start.reserve = start.reserve
    .replaceAll(old, letter ?? "")
    .replaceAll(old.toLowerCase(), letter?.toLowerCase() ?? "");
  for (const kind of Object.values(table.pieces))
    if (empties(kind.promotion, "to")) delete kind.promotion;
  for (const figure of Object.values(table.figures ?? {}))
    if (empties(figure, "shelters")) delete figure.shelters;
  if (empties(table.rotation, "blockable")) delete table.rotation?.blockable;
  if (empties(table.castling, "partner")) delete table.castling;
  if (empties(reserve?.return, "piece")) put(table, ["reserve", "return"], undefined);
  if (empties(reserve?.put_back, "by")) put(table, ["reserve", "put_back"], undefined);
  for (const key of ["one_per_file", "never_mates"])
    if (empties(reserve?.drop, key)) put(reserve?.drop, [key], undefined);
  if (ending.declaration?.worth) {
    const worth = rekeyed(ending.declaration.worth, old, letter);
    put(ending.declaration, ["worth"], Object.keys(worth).length ? worth : undefined);
  }
  if (ending.insufficient_material) {
    ending.insufficient_material = rekeyed(ending.insufficient_material, old, letter);
    for (const entry of Object.values(ending.insufficient_material))
      empties(entry, "unless_opponent_has");
  }
  if (empties(ending, "king")) removeKing(table);
  if (shuffle) shuffle.draws = shuffle.draws.filter((draw) => !empties(draw, "piece"));
  empties(shuffle, "rest");
}

/**
 * @param {Draft} draft
 * @param {string} old
 * @param {string | null} name
 */
export function replaceZone({ table }, old, name) {
  /** @type {(holder: any, key: string, instead?: string) => void} */
  const replace = (holder, key, instead) => {
    if (replaceIn(holder, key, old, name)) put(holder, [key], instead);
  };
  table.zones = rekeyed(table.zones ?? {}, old, name);
  if (!Object.keys(table.zones).length) delete table.zones;
  for (const { moves } of [...Object.values(table.pieces), ...Object.values(table.figures ?? {})]) {
    for (const move of moves ?? []) replace(move, "from_zone");
  }
  for (const kind of Object.values(table.pieces)) {
    replace(kind, "never_on");
    replace(kind.promotion, "zone", "last rank");
  }
  replace(table.rotation, "half_on_reaching");
  replace(table.reserve?.return, "zone", "first rank");
  replace(table.reserve?.give_back, "zone", "first rank");
  replace(table.reserve?.put_back, "zone");
  replace(table.reserve?.put_back, "on_reaching", "last rank");
  replace(table.reserve?.drop, "zone");
  replace(table.ending.declaration, "zone", "last rank");
}
