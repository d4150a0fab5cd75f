/** Has the server turn a definition into a draft. */

import { api } from "../api.js";
import { t } from "../i18n.js";
import { vocabulary } from "./store.js";

/**
 * The server decodes the bytes, and needs only one too many to refuse a large file.
 * @param {string} name
 * @param {Blob} file
 * @returns {Promise<import("./types").Draft & Pick<import("#server").ReadDraft, "notice">>}
 */
export async function readDraft(name, file) {
  const bytes = new Uint8Array(await file.slice(0, vocabulary.limits.bytes + 1).arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return api("POST", "/api/workshop/read", { name, data });
}

/** @param {string} game an id or a key */
export async function draftOfGame(game) {
  const response = await fetch(`/api/rules/${encodeURIComponent(game)}/definition.toml`).catch(
    () => {
      throw new Error(t("The server cannot be reached."));
    },
  );
  if (!response.ok) throw new Error((await response.json()).detail);
  return readDraft(`${game}.toml`, await response.blob());
}
