/** A step of a path: its exercises one after the other, and then its stars. */

import { api } from "../api.js";
import { Diagram, offerPieceSets } from "../diagram.js";
import { t } from "../i18n.js";
import { attempt, byId, within } from "../page.js";

const page = within(document, ".step");
const { game = "", step = "" } = page.dataset;
const diagrams = [...page.querySelectorAll(".diagram")].map(
  (element) => new Diagram(/** @type {HTMLElement} */ (element), game),
);
const dots = [...page.querySelectorAll(".step-dots li")];

/** @param {Element | null | undefined} element */
const reveal = (element) => element?.scrollIntoView({ block: "nearest" });

/** @param {number} stars */
async function save(stars) {
  byId("save-again").hidden = true;
  byId("save-again").onclick = () => save(stars);
  await attempt(async () => {
    try {
      await api("POST", "/api/path/stars", { game, step, stars });
      page.dataset.saved = String(stars);
    } catch (error) {
      byId("save-again").hidden = false;
      throw error;
    }
  });
}

/** @param {number} stars */
async function finish(stars) {
  const earned = within(byId("finish"), ".stars");
  earned.dataset.stars = String(stars);
  earned.setAttribute("aria-label", t("Stars: {count} of 3", { count: stars }));
  const saving = save(stars);
  byId("finish").hidden = false;
  await saving;
  byId("onward").hidden = false;
  byId("onward").focus({ preventScroll: true });
  reveal(within(page, ".step-finish"));
}

/** @param {Diagram} diagram */
async function begin(diagram) {
  for (const [index, other] of diagrams.entries()) {
    other.element.hidden = other !== diagram;
    dots[index]?.classList.toggle("is-current", other === diagram);
  }
  await diagram.load();
}

for (const [index, diagram] of diagrams.entries()) {
  const [next, button] = [diagrams[index + 1], diagram.element.querySelector("[data-action=next]")];
  diagram.addEventListener("outcome", () => {
    const isSolved = diagram.outcome === "solved";
    if (isSolved) dots[index]?.classList.add("is-done");
    if (isSolved && button instanceof HTMLElement) {
      button.hidden = false;
      button.focus({ preventScroll: true });
    }
    if (diagram.outcome) reveal(within(diagram.element, ".diagram-foot"));
    if (isSolved && !next) {
      const total = diagrams.reduce((sum, { stars }) => sum + stars, 0);
      finish(Math.floor(total / diagrams.length));
    }
  });
  // On a phone, "End turn" or a refusal may appear just below the screen.
  new ResizeObserver(() => {
    const news = diagram.element.querySelector(".board-end:not([hidden]), .is-refusal");
    reveal(news?.closest(".board-bar"));
  }).observe(within(diagram.element, ".diagram-board"));
  button?.addEventListener("click", async () => {
    if (!next) return;
    await begin(next);
    within(next.element, ".diagram-task").focus({ preventScroll: true });
    reveal(next.element);
  });
}

document.getElementById("understood")?.addEventListener("click", () => finish(3));
offerPieceSets(diagrams);
if (diagrams[0]) await begin(diagrams[0]);
