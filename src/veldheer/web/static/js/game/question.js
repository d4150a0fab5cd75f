import { byId } from "../page.js";

/**
 * Asks before something that cannot be undone. Escape means no.
 * @param {{title: string, text: string, yes: string, no: string}} words
 * @returns {Promise<boolean>}
 */
export function ask(words) {
  const dialog = byId("question", HTMLDialogElement);
  for (const [part, text] of Object.entries(words)) byId(`question-${part}`).textContent = text;
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
