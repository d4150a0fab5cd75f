/** The solver's rating and tally, and the themes to choose from. */

import { byId, setText } from "../page.js";

/** @import { SolverStanding } from "#server" */

const choice = byId("theme", HTMLSelectElement);
let theme = new URLSearchParams(location.search).get("theme") ?? "";
choice.addEventListener("change", () => {
  theme = choice.value;
});

export const chosenTheme = () => theme;

/**
 * @param {SolverStanding} standing
 * @param {number | null} change of the rating, by the puzzle on the board
 */
export function showStanding({ rating, tally, themes }, change) {
  byId("rating-box").hidden = false;
  setText(byId("rating"), String(rating));
  setText(byId("rating-change"), change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : "");
  byId("rating-change").classList.toggle("is-loss", (change ?? 0) < 0);
  setText(byId("tally"), tally);
  const options = themes.map(({ name, title, count }) => new Option(`${title} (${count})`, name));
  choice.replaceChildren(...options);
  if (!themes.some(({ name }) => name === theme)) theme = "";
  choice.value = theme;
}
