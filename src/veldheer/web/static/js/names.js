// A player's first name, which the browser keeps for the next game.
import { recall, remember } from "./storage.js";

/**
 * @param {HTMLInputElement} input
 * @param {"name" | "other-name"} whose the second is the other player's on one device
 */
export function rememberName(input, whose = "name") {
  input.value = recall(whose) ?? "";
  input.addEventListener("input", () => remember(whose, input.value.trim() || null));
}
