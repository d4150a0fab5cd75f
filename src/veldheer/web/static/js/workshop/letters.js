/** The keys of the pieces: a letter, or "+P" for the other side of P. */

import { table, vocabulary } from "./store.js";

/** @param {string} letter */
export const isTurned = (letter) => letter.startsWith("+");

/** @param {string} letter */
export const turned = (letter) => `+${letter}`;

/** What it is once captured. @param {string} letter */
export const baseOf = (letter) => letter.slice(-1);

export const letters = () => Object.keys(table().pieces);

export const baseLetters = () => letters().filter((letter) => !isTurned(letter));

export const king = () => table().ending.king;

/** Those that can be in a reserve. */
export const spareLetters = () => baseLetters().filter((letter) => letter !== king());

export const hasRoomForKind = () => letters().length < vocabulary.limits.kinds;
