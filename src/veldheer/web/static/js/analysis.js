/** The analysis page: ties its controls to the game on the board. */

import { offerExports } from "./analysis/exporting.js";
import { listenToKeys } from "./analysis/keys.js";
import { offerOpening, read, showNotes } from "./analysis/opening.js";
import { attempt, onClick, showProblem } from "./analysis/page.js";
import { Review } from "./analysis/review.js";
import { Setup } from "./analysis/setup.js";
import { keep } from "./analysis/storage.js";
import { Study } from "./analysis/study.js";
import { endOf } from "./analysis/tree.js";
import { t } from "./i18n.js";
import { byId } from "./page.js";

const study = new Study();
const review = new Review(study);
const newGame = byId("new-game", HTMLSelectElement);

/**
 * Opens what a link asks for. Returns false if it asks nothing that can be shown.
 * @param {URLSearchParams} query
 */
async function followLink(query) {
  const [id, game, fen] = ["from", "game", "fen"].map((key) => query.get(key));
  if (!(id || game || fen)) return false;
  // From here on the work is this tab's, and a reload must not start it afresh.
  history.replaceState(null, "", location.pathname);
  keep("draft", null);
  if (game && !id && !fen) {
    await study.begin(game, null);
    return true;
  }
  const file = id ? await storedGame(id) : new Blob([fen ?? ""]);
  const { games, notes } = await read(file, game ? { game } : {});
  showNotes(notes);
  if (!games[0]) return false;
  await study.choose(study.shelf.add(games[0]));
  if (query.get("side") === "black") await study.board.setOrientation("black");
  await study.goTo(endOf(study.tree.root));
  if (query.has("review")) attempt(() => review.start());
  return true;
}

/** @param {string} id */
async function storedGame(id) {
  const response = await fetch(`/api/games/${encodeURIComponent(id)}/pgn`);
  if (!response.ok) throw new Error(t("That game cannot be found."));
  return response.blob();
}

async function showFirstBoard() {
  const query = new URLSearchParams(location.search);
  if (await followLink(query).catch(showProblem)) return;
  if (await study.resume().catch(showProblem)) return;
  await study.begin(query.get("game") || newGame.options[1]?.value || "", null);
}

function offerWalking() {
  onClick("to-start", () => study.goTo(study.tree.root));
  onClick("back", () => study.goTo(study.node.parent ?? study.node));
  onClick("forward", () => study.goTo(study.node.children[0] ?? study.node));
  onClick("to-end", () => study.goTo(endOf(study.node)));
  onClick("flip", () => study.flip());
  onClick("play-on", () => {});
  listenToKeys(study);
}

function offerEditing() {
  onClick("promote", () => study.promote());
  onClick("delete", () => study.delete());
  onClick("undelete", () => study.undelete());
  const comment = byId("comment", HTMLTextAreaElement);
  comment.addEventListener("input", () => study.setComment(comment.value));
  newGame.addEventListener("change", beginChosenGame);
}

function beginChosenGame() {
  const game = newGame.value;
  newGame.value = "";
  if (game) attempt(() => study.begin(game, null));
}

await attempt(async () => {
  await showFirstBoard();
  offerWalking();
  offerEditing();
  offerExports(study);
  offerOpening(
    () => ({ key: study.tree.about.game, name: study.board.drawing.name }),
    async ({ games, notes }) => {
      showNotes(notes);
      await study.choose(study.shelf.addFile(games));
    },
  );
  new Setup(study).resume();
  // A game may have been chosen while the page was still loading.
  beginChosenGame();
});
byId("analysis").ariaBusy = "false";
