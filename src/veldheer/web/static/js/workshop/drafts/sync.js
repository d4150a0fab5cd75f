/**
 * Keeps this browser's drafts and the server's alike. A draft only replaces a version that it was
 * made from. If two were made from the same one, both are kept.
 */

import { ApiError, api } from "../../api.js";
import { copyPhoto, forgetPhoto } from "../photo_store.js";
import {
  allCached,
  cache,
  cached,
  isDue,
  isOnServer,
  receiptOf,
  setReceipt,
  uncache,
} from "./cache.js";

/** @import {DraftEntry, Kept, Shelf} from "../types" */

const SEND_PAUSE_MILLISECONDS = 400;
const RETRY_MILLISECONDS = { unreachable: 3000, refused: 30_000 };
const MOST_BASES = 32;
const MOST_ANCESTORS = 32;
const LONGEST_NAME = 200;
const [SOMEBODY_ELSES, CHANGED_ELSEWHERE] = [403, 409];

/** Has "change", and "moved" for a draft that goes on under a new id. */
export const news = new EventTarget();
/** Why a draft is not on the server, by its id. @type {Map<string, ApiError>} */
export const failures = new Map();
/** @type {DraftEntry[]} */
let onServer = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {number | undefined} */
let timer;

/** @param {string} id */
const pathOf = (id) => `/api/workshop/drafts/${id}`;

export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) =>
    part.toString(36).padStart(7, "0"),
  ).join("");

/**
 * One after another, so that a deletion never overtakes a sending.
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const done = queue.then(work).finally(() => news.dispatchEvent(new Event("change")));
  queue = done.catch(() => {});
  return done;
}

/**
 * @param {Kept} kept
 * @returns {DraftEntry}
 */
function entryOf({ id, updated, draft, design }) {
  const names = Object.entries(draft.table.name).map(([language, name]) => [
    language,
    [...name].slice(0, LONGEST_NAME).join(""),
  ]);
  const continued = design && { id: design.id, revision: design.revision };
  return { id, updated, name: Object.fromEntries(names), design: continued };
}

/** Notes first that the server may get this version: the answer can be lost. @param {Kept} kept */
function parcelOf(kept) {
  const { id, updated, ...cover } = entryOf(kept);
  const receipt = receiptOf(id);
  const bases = [...new Set([...receipt.bases, updated])];
  // The first is the one that the server is known to have had.
  bases.splice(1, bases.length - MOST_BASES);
  setReceipt(id, { ...receipt, bases });
  return { updated, bases, cover, content: JSON.stringify(kept) };
}

/** @param {Kept} kept */
function noteConfirmed({ id, updated }) {
  const later = receiptOf(id).bases.filter((base) => base > updated);
  setReceipt(id, { confirmed: updated, bases: [updated, ...later] });
}

/** @param {string} id */
async function send(id) {
  const kept = cached(id);
  if (!kept || !isDue(kept)) return;
  try {
    await api("POST", pathOf(id), parcelOf(kept)).then(
      () => noteConfirmed(kept),
      (error) => settleRefusal(kept, error),
    );
    failures.delete(id);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    failures.set(id, error);
  }
}

/**
 * The server has something else under this id. Any other error is passed on.
 * @param {Kept} kept
 * @param {ApiError} error
 */
async function settleRefusal(kept, error) {
  if (error.status === CHANGED_ELSEWHERE) await takeFromServer(kept.id);
  else if (error.status !== SOMEBODY_ELSES) throw error;
  // A later version may have come meanwhile, from the server or from another tab.
  if (cached(kept.id)?.updated === kept.updated) move(kept, error.status === CHANGED_ELSEWHERE);
}

/**
 * Unless this browser has edits that the server's version lacks. It cannot always know that by
 * itself: a page that closes never hears whether its last edit arrived.
 * @param {string} id
 */
async function takeFromServer(id) {
  const own = cached(id);
  /** @type {Kept} */
  const kept = JSON.parse((await api("GET", pathOf(id))).content);
  const ancestors = [...(kept.ancestors ?? []), kept.updated].slice(-MOST_ANCESTORS);
  const hasOwnEdits = own && isDue(own) && !ancestors.includes(own.updated);
  if (hasOwnEdits || cached(id)?.updated !== own?.updated) return;
  cache({ ...kept, ancestors });
  noteConfirmed(kept);
}

/**
 * @param {Kept} kept
 * @param {boolean} isRival
 */
function move(kept, isRival) {
  const to = keepCopy(kept);
  uncache(kept.id);
  news.dispatchEvent(new CustomEvent("moved", { detail: { kept, to, isRival } }));
}

/** As a draft of its own, whose id is returned. @param {Kept} kept */
export function keepCopy(kept) {
  const id = randomId();
  cache({ ...kept, id });
  // Without IndexedDB there is no photo.
  copyPhoto(kept.id, id).catch(() => {});
  sendSoon();
  return id;
}

async function sendAll() {
  const due = () => allCached().filter(isDue);
  for (const { id } of due()) await send(id);
  const statuses = due().map(({ id }) => failures.get(id)?.status);
  if (statuses.includes(undefined)) sendSoon();
  else if (statuses.includes(0)) sendSoon(RETRY_MILLISECONDS.unreachable);
  else if (statuses.length) sendSoon(RETRY_MILLISECONDS.refused);
}

/** Sends every draft that the server lacks, also those from earlier visits. */
export function sendSoon(pause = SEND_PAUSE_MILLISECONDS) {
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(sendAll), pause);
}

/** For a page that is closing. If this fails, the next visit sends it. @param {string} id */
export function sendOnLeaving(id) {
  const kept = cached(id);
  if (!kept || !isDue(kept)) return;
  const [headers, body] = [{ "Content-Type": "application/json" }, JSON.stringify(parcelOf(kept))];
  fetch(pathOf(id), { method: "POST", headers, body, keepalive: true }).catch(() => {});
}

/** Learns what has changed elsewhere, and returns the newest revision of each design. */
export const refresh = () =>
  inTurn(async () => {
    /** @type {Shelf} */
    const { drafts, deleted, designs } = await api("GET", "/api/workshop/shelf");
    onServer = drafts;
    for (const kept of allCached().filter(isOnServer)) {
      const { id, updated } = kept;
      if (deleted[id] >= updated) discard(id);
      else if (!drafts.some((entry) => entry.id === id && entry.updated >= updated)) {
        // The server has another database, or this browser another cookie.
        setReceipt(id, { ...receiptOf(id), confirmed: null });
        sendSoon();
      }
    }
    return designs;
  });

/** Those here and those on the server, the newest first. */
export function allDrafts() {
  const here = allCached().filter((kept) => kept.isEdited);
  const entries = [...onServer, ...here.map(entryOf)].sort((a, b) => b.updated - a.updated);
  return entries.filter((entry) => entry === entries.find(({ id }) => id === entry.id));
}

/**
 * The server's version if that is newer, unless this browser has edits that it lacks.
 * @param {string} id
 */
export async function newestOf(id) {
  const [own, entry] = [cached(id), onServer.find((each) => each.id === id)];
  if (entry && entry.updated > (own?.updated ?? 0)) await takeFromServer(id);
  return cached(id);
}

/** From this browser only. @param {string} id */
export function discard(id) {
  uncache(id);
  forgetPhoto(id).catch(() => {});
}

/** @param {string} id */
export const deleteDraft = (id) =>
  inTurn(async () => {
    await api("DELETE", pathOf(id));
    onServer = onServer.filter((entry) => entry.id !== id);
    discard(id);
  });
