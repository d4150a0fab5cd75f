/** The analysis page: ties its controls to the game on the board. */

import { offerComments } from "./analysis/comment_box.js";
import { offerExports } from "./analysis/exporting.js";
import { GameView } from "./analysis/game_view.js";
import { listenToKeys } from "./analysis/keys.js";
import { offerOpening } from "./analysis/opening.js";
import { attempt, onClick, showProblem } from "./analysis/page.js";
import { Review } from "./analysis/review.js";
import { Setup } from "./analysis/setup.js";
import { Slips } from "./analysis/slips.js";
import { Library } from "./analysis/studies/library.js";
import { followLink, resume } from "./analysis/studies/links.js";
import { offerTags } from "./analysis/studies/tags.js";
import { endOf } from "./analysis/tree.js";
import { byId } from "./page.js";

const view = new GameView();
const review = new Review(view);
new Slips(view);
offerComments(view);
const newGame = byId("new-game", HTMLSelectElement);

async function showFirstBoard() {
  const query = new URLSearchParams(location.search);
  // What an earlier page could not save goes first.
  await view.shelf.outbox.send();
  if (await followLink(view, query).catch(showProblem)) {
    if (query.has("review")) attempt(() => review.start());
  } else if (!(await resume(view, query).catch(showProblem))) {
    await view.begin(query.get("game") || newGame.options[1]?.value || "", null);
  }
}

function offerWalking() {
  onClick("to-start", () => view.goTo(view.tree.root));
  onClick("back", () => view.goTo(view.node.parent ?? view.node));
  onClick("forward", () => view.goTo(view.node.children[0] ?? view.node));
  onClick("to-end", () => view.goTo(endOf(view.node)));
  onClick("flip", () => view.flip());
  onClick("play-on", () => {});
  listenToKeys(view);
}

function offerEditing() {
  onClick("promote", () => view.promote());
  onClick("delete", () => view.delete());
  onClick("undelete", () => view.undelete());
  newGame.addEventListener("change", beginChosenGame);
}

function beginChosenGame() {
  const game = newGame.value;
  newGame.value = "";
  if (game) attempt(() => view.begin(game, null));
}

await attempt(async () => {
  await showFirstBoard();
  offerWalking();
  offerEditing();
  offerExports(view);
  offerOpening(view);
  offerTags(view);
  new Library(view);
  addEventListener("focus", () => view.catchUp().catch(showProblem));
  new Setup(view).resume();
  // A game may have been chosen while the page was still loading.
  beginChosenGame();
});
byId("analysis").ariaBusy = "false";
