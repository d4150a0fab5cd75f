// The start page: a game's card opens its options, and saved games are listed.
import { attempt, showProblem, within } from "./page.js";
import { removeDesign } from "./start/designs.js";
import { openOptions } from "./start/options.js";
import { showSavedGames } from "./start/saved_games.js";

/** @param {import("./start/options.js").Wish} wish */
const open = (wish) => attempt(() => openOptions(wish));

const cards = [...document.querySelectorAll(".game-card")].filter(
  (card) => card instanceof HTMLElement,
);

/** @param {HTMLElement} card */
const wishOf = (card) => ({
  game: card.dataset.game ?? "",
  startCount: Number(card.dataset.startCount),
  summary: within(card, ".game-summary").textContent ?? "",
  credit: within(card, ".game-credit").textContent ?? "",
});

for (const card of cards) {
  within(card, ".game-open").addEventListener("click", () => open(wishOf(card)));
  card
    .querySelector(".delete-design")
    ?.addEventListener("click", () => attempt(() => removeDesign(card)));
}

// "Play on from here" on another page names the game and the position.
const query = new URLSearchParams(location.search);
const game = query.get("game");
if (game) {
  const card = cards.find((candidate) => candidate.dataset.game === game);
  open({ ...(card ? wishOf(card) : { game, startCount: 1 }), fen: query.get("fen") ?? "" });
}

showSavedGames().catch(showProblem);
// The Back button can bring this page back as it was left, with an outdated list.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) showSavedGames().catch(showProblem);
});
