/** Finds the game to put on the board, with the list of its study's games. */

import { ApiError, api } from "../../api.js";
import { t } from "../../i18n.js";
import { newToken, pathOf } from "./requests.js";

/**
 * @import { FlatTree } from "../tree.js"
 * @import { Outbox } from "./outbox.js"
 * @import { ListedGame, StudyContents } from "#server"
 * @import { Label, OpenGame } from "./requests.js"
 * @typedef {{game: OpenGame, headings: ListedGame[]}} Loaded
 */

/**
 * A game that becomes a study of its own when it is first changed.
 * @param {FlatTree} flat
 * @param {string | null} origin the id of a played game
 * @returns {Loaded}
 */
export function fresh(flat, origin = null) {
  const study = { id: newToken(), name: "", origin };
  const game = { study, writer: newToken(), change: 0, number: null, revision: null, flat };
  return { game, headings: [] };
}

/**
 * A damaged game must not bar the way to the rest of its study.
 * @param {string} id
 * @param {ListedGame[]} headings
 * @returns {Promise<{number: number, revision: number, tree: FlatTree}>}
 */
async function firstReadable(id, headings) {
  let refusal;
  for (const { number } of headings) {
    try {
      return { number, ...(await api("GET", pathOf(id, number))) };
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 422)) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}

/**
 * Work that could not be saved yet goes before what the server has.
 * @param {Outbox} outbox
 * @param {string} id
 * @param {number | null} wanted the game's number; null for an unsaved one, or else the first
 * @returns {Promise<Loaded>}
 */
export async function stored(outbox, id, wanted) {
  await outbox.send();
  const unsaved = outbox.entries.find(
    ({ game }) => game.study.id === id && (wanted === null || game.number === wanted),
  );
  /** @type {StudyContents | null} */
  const contents = await api("GET", pathOf(id)).catch((error) => {
    if (unsaved && error instanceof ApiError) return null;
    throw error;
  });
  const headings = contents?.games ?? [];
  if (unsaved) return { game: outbox.adopt(unsaved), headings };
  const heading = headings.find(({ number }) => number === wanted) ?? headings[0];
  if (!contents || contents.is_deleted || !heading) {
    throw new ApiError(404, t("That study has been deleted. Look under Studies to bring it back."));
  }
  const candidates = heading.number === wanted ? [heading] : headings;
  const { number, revision, tree } = await firstReadable(id, candidates);
  const study = { id, name: contents.name, origin: contents.origin };
  return { game: { study, writer: newToken(), change: 0, number, revision, flat: tree }, headings };
}
