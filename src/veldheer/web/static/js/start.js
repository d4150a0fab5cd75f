// The start page: a game's buttons open its options, and saved games are listed.
import { attempt, byId, messageOf, setText, within } from "./page.js";
import { removeDesign } from "./start/designs.js";
import { openOptions } from "./start/options.js";
import { showSavedGames } from "./start/saved_games.js";

/** @param {unknown} error */
const showError = (error) => setText(byId("problem"), messageOf(error));

/** @param {import("./start/options.js").Wish} wish */
function open(wish) {
  setText(byId("problem"), "");
  openOptions(wish).catch(showError);
}

const cards = [...document.querySelectorAll(".game-card")].filter(
  (card) => card instanceof HTMLElement,
);

/** @param {HTMLElement | undefined} card */
const startCount = (card) => Number(card?.dataset.startCount ?? 1);

for (const card of cards) {
  const choice = { game: card.dataset.game ?? "", startCount: startCount(card) };
  within(card, "img").addEventListener("click", () => open(choice));
  for (const button of within(card, ".game-buttons").querySelectorAll("button")) {
    button.addEventListener("click", () => open({ ...choice, opponent: button.dataset.opponent }));
  }
  card
    .querySelector(".delete-design")
    ?.addEventListener("click", () => attempt(() => removeDesign(card)));
}

// "Play on from here" on another page names the game and the position.
const query = new URLSearchParams(location.search);
const game = query.get("game");
if (game) {
  const card = cards.find((candidate) => candidate.dataset.game === game);
  open({ game, startCount: startCount(card), fen: query.get("fen") ?? "" });
}

showSavedGames().catch(showError);
// The Back button can bring this page back as it was left, with an outdated list.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) showSavedGames().catch(showError);
});
