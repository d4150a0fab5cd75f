// A visitor's own games on the start page.
import { deleteDesign } from "../designs.js";
import { ask } from "../game/question.js";
import { t } from "../i18n.js";
import { byId, within } from "../page.js";
import { sendSoon } from "../workshop/drafts/sync.js";

// Drafts that only this browser has must not wait for a visit to the workshop.
sendSoon();

/** @param {HTMLElement} card */
export async function removeDesign(card) {
  const isSure = await ask({
    title: t("Delete {game}?", { game: within(card, "h3").textContent ?? "" }),
    text: t("It leaves your list, and you cannot get it back. Games played with it stay."),
    yes: t("Delete"),
    no: t("Keep it"),
  });
  if (!isSure) return;
  await deleteDesign(card.dataset.design ?? "");
  const isLast = card.matches(":only-child");
  (isLast ? card.closest("section") : card)?.remove();
  byId("main").focus({ preventScroll: true });
}
