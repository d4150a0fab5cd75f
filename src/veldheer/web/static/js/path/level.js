/** A step of a path in which the computer is to be beaten. */

import { api } from "../api.js";
import { attempt, byId, within } from "../page.js";

const button = byId("play", HTMLButtonElement);
const { game } = within(document, ".step").dataset;

button.addEventListener("click", async () => {
  button.disabled = true;
  await attempt(async () => {
    const level = Number(button.dataset.level);
    const { id } = await api("POST", "/api/games", { game, opponent: "computer", level });
    location.assign(`/games/${id}`);
  });
  button.disabled = false;
});
