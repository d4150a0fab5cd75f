/** This browser's copies of the drafts, and what it knows that the server has of each. */

import { parsed, recall, remember, rememberedNames } from "../../storage.js";

/** @import {Kept, Receipt} from "../types" */

export const DRAFT = "workshop.draft.";
// Apart from the draft, so that a tab that sends never overwrites a tab that edits.
const RECEIPT = "workshop.receipt.";

/** What the browser's storage refused. @type {Map<string, string>} */
const overflow = new Map();

/** @param {string} name */
const read = (name) => parsed(overflow.get(name) ?? recall(name));

/**
 * @param {string} name
 * @param {unknown} value null removes it
 */
function write(name, value) {
  const text = value === null ? null : JSON.stringify(value);
  if (remember(name, text) || text === null) overflow.delete(name);
  else overflow.set(name, text);
}

/**
 * @param {string} id
 * @returns {Kept | null}
 */
export function cached(id) {
  const kept = read(DRAFT + id);
  return kept?.draft?.table?.pieces && kept.draft.board?.cells ? kept : null;
}

export function allCached() {
  const names = [...overflow.keys(), ...rememberedNames()];
  const ids = new Set(names.map((name) => name.split(DRAFT)[1] ?? ""));
  return [...ids].flatMap((id) => cached(id) ?? []);
}

/** @param {Kept} kept */
export const cache = (kept) => write(DRAFT + kept.id, kept);

/** @param {string} id */
export function uncache(id) {
  write(DRAFT + id, null);
  write(RECEIPT + id, null);
}

/** Whether the copy would be gone once this page closes. @param {string} id */
export const isFleeting = (id) => overflow.has(DRAFT + id);

/**
 * @param {string} id
 * @returns {Receipt}
 */
export const receiptOf = (id) => read(RECEIPT + id) ?? { confirmed: null, bases: [] };

/**
 * @param {string} id
 * @param {Receipt} receipt
 */
export const setReceipt = (id, receipt) => write(RECEIPT + id, receipt);

/** @param {Kept} kept */
export const isOnServer = (kept) => receiptOf(kept.id).confirmed === kept.updated;

/** An untouched draft is kept only so that its tab can be reloaded. @param {Kept} kept */
export const isDue = (kept) => kept.isEdited && !isOnServer(kept);

/** Makes room, if need be, by dropping copies of what the server has. @param {Kept} kept */
export function cacheEdit(kept) {
  cache(kept);
  if (!isFleeting(kept.id)) return;
  for (const other of allCached()) if (isOnServer(other)) uncache(other.id);
  cache(kept);
}
