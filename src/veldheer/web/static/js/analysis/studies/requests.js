/** What the page and the server say to each other about studies. */

import { api } from "../../api.js";
import { asReviewed } from "../tree.js";

/**
 * @import { FlatTree } from "../tree.js"
 * @import { StudyView } from "#server"
 * @typedef {Pick<StudyView, "id" | "name" | "origin">} Label
 * @typedef {{study: Label, writer: string, change: number, number: number | null,
 *   revision: number | null, inherited?: [string, number][], flat: FlatTree}} OpenGame
 *   `writer` is new each time that a game is opened, and `change` counts what it has done since.
 *   `number` and `revision` are null until the server has the game.
 *   `inherited` has the writers and changes of closed pages whose unsaved work this goes on with.
 */

/** As on the server. */
export const LONGEST_NAME = 120;

export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} id
 * @param {number | null} [number] of a game in it
 */
export function pathOf(id, number) {
  const study = `/api/studies/${encodeURIComponent(id)}`;
  return number ? `${study}/games/${number}` : study;
}

/** @returns {Promise<StudyView[]>} */
export const listStudies = () => api("GET", "/api/studies");

/**
 * @param {string} id
 * @param {number | null} number of one game, or null for the whole study
 * @param {boolean} isDeleted
 */
export function setDeleted(id, number, isDeleted) {
  return api("PUT", `${pathOf(id, number)}/deleted`, { is_deleted: isDeleted });
}

/** @param {OpenGame} game */
export function asChange({ study, flat, writer, change, number, revision, inherited }) {
  const { name, origin } = study;
  return { name, origin, writer, change, number, revision, inherited, tree: asReviewed(flat) };
}
