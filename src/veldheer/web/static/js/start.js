// The start page: the games to choose from, and the saved games.
import { attempt, showProblem } from "./page.js";
import { cards, open, wishOf } from "./start/cards.js";
import { removeDesign } from "./start/designs.js";
import { showSavedGames } from "./start/saved_games.js";

for (const card of cards) {
  card
    .querySelector(".delete-design")
    ?.addEventListener("click", () => attempt(() => removeDesign(card)));
}

// "Play on from here" on another page names the game and the position.
const query = new URLSearchParams(location.search);
const game = query.get("game");
if (game) {
  const card = cards.find((candidate) => candidate.dataset.game === game);
  const side = /** @type {const} */ (["white", "black"]).find((one) => one === query.get("side"));
  open({ ...(card ? wishOf(card) : { game, startCount: 1 }), fen: query.get("fen") ?? "", side });
}

showSavedGames().catch(showProblem);
// The Back button can bring this page back as it was left, with an outdated list.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) showSavedGames().catch(showProblem);
});
