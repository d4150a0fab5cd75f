/** What the page shows first: what its address asks for, or else where this tab was. */

import { api } from "../../api.js";
import { t } from "../../i18n.js";
import { keepInTab, recallInTab } from "../../storage.js";
import { showNotes } from "../notes.js";
import { read } from "../opening.js";
import { endOf, Tree } from "../tree.js";
import { fresh, stored } from "./loading.js";
import { listStudies } from "./requests.js";

/**
 * @import { GameView } from "../game_view.js"
 * @import { FlatTree } from "../tree.js"
 */

/**
 * Opens a played game or a position. Returns false if the link asks nothing that can be shown.
 * @param {GameView} view
 * @param {URLSearchParams} query
 */
export async function followLink(view, query) {
  const [id, game, fen] = ["from", "game", "fen"].map((key) => query.get(key));
  if (!(id || game || fen)) return false;
  // From here on the work is this tab's, and a reload must not start it afresh.
  history.replaceState(null, "", location.pathname);
  keepInTab("analysis.draft", null);
  if (game && !id && !fen) {
    await view.begin(game, null);
    return true;
  }
  if (game && fen && query.has("moves")) {
    await openLine(view, game, fen, query);
    return true;
  }
  const file = id ? await playedGame(id) : new Blob([fen ?? ""]);
  const { games, notes } = await read(file, game ? { game } : {});
  showNotes(notes);
  if (!games[0]) return false;
  await view.show((id && (await earlierWork(view, id, games[0]))) || fresh(games[0], id));
  if (query.get("side") === "black") await view.board.setOrientation("black");
  await view.goTo(endOf(view.tree.root));
  return true;
}

/**
 * @param {GameView} view
 * @param {string} game
 * @param {string} fen
 * @param {URLSearchParams} query with the `moves`, how many `turns` of them are played, and a `side`
 */
async function openLine(view, game, fen, query) {
  const moves = query.get("moves")?.split(" ").filter(Boolean) ?? [];
  const turns = moves.map((move, index) => ({ move, parent: index - 1 }));
  const loading = api("POST", "/api/analysis/tree", { game, fen, turns }).then(fresh);
  await view.show(loading, Number(query.get("turns") ?? moves.length) - 1);
  if (query.get("side") === "black") await view.board.setOrientation("black");
  keepPlace(view);
}

/** @param {string} id */
async function playedGame(id) {
  const response = await fetch(`/api/games/${encodeURIComponent(id)}/pgn`);
  if (!response.ok) throw new Error(t("That game cannot be found."));
  return response.blob();
}

/**
 * The study that was begun from a played game, unless the game has gone on since.
 * @param {GameView} view
 * @param {string} id of the played game
 * @param {FlatTree} played
 */
async function earlierWork({ shelf }, id, played) {
  const listed = (await listStudies()).find((one) => one.origin === id && !one.is_deleted);
  const loaded = listed && (await stored(shelf.outbox, listed.id, null).catch(() => null));
  if (!loaded) return null;
  let node = new Tree(loaded.game.flat).root;
  for (const { move } of played.turns) {
    const next = node.children.find(({ turn }) => turn.move === move);
    if (!next) return null;
    node = next;
  }
  return loaded;
}

/**
 * Goes on with the study in the address, or with this tab's board. Returns false without either.
 * @param {GameView} view
 * @param {URLSearchParams} query
 */
export async function resume(view, query) {
  const [place, untouched] = [recallInTab("analysis.place"), recallInTab("analysis.untouched")];
  const id = query.get("study") ?? place?.id;
  const asked = Number(query.get("number")) || null;
  // A first save may have given the game its number while the page was being reloaded.
  const number = asked ?? (place?.id === id ? place?.number : null);
  const isSame = place && place.id === id && place.number === number;
  const turnIndex = isSame ? place.index : undefined;
  if (id) await view.open(id, number, turnIndex);
  else if (untouched) await view.show(fresh(untouched.flat, untouched.origin), turnIndex);
  else return false;
  if (isSame) await view.board.setOrientation(place.orientation);
  keepPlace(view);
  return true;
}

/**
 * In the address for a bookmark, and in the tab's storage for a reload or the other language.
 * @param {GameView} view
 */
export function keepPlace({ shelf, tree, node, board }) {
  const { study, number, flat } = shelf.game;
  const id = shelf.isStudy ? study.id : null;
  keepInTab("analysis.place", {
    id,
    number,
    index: tree.nodes().indexOf(node),
    orientation: board.orientation,
  });
  keepInTab("analysis.untouched", id ? null : { flat, origin: study.origin });
  const search = id ? `?study=${id}${number ? `&number=${number}` : ""}` : "";
  if (location.search !== search) history.replaceState(null, "", location.pathname + search);
}
