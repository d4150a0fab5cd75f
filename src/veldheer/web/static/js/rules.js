/** Brings the diagrams of a rules page to life, each when the reader comes near it. */

import { Diagram, offerPieceSets } from "./diagram.js";
import { within } from "./page.js";

const page = within(document, ".rules");
const diagrams = [...page.querySelectorAll(".diagram")].map(
  (element) => new Diagram(/** @type {HTMLElement} */ (element), page.dataset.game ?? ""),
);

const nearby = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      nearby.unobserve(target);
      diagrams.find(({ element }) => element === target)?.load();
    }
  },
  { rootMargin: "600px 0px" },
);
for (const { element } of diagrams) nearby.observe(element);
offerPieceSets(diagrams);

// The first board gives the others their size, so that the page does not jump as they arrive.
const [first] = diagrams;
if (first) {
  await first.load();
  const box = first.element.querySelector(".board-root")?.getBoundingClientRect();
  if (box) page.style.setProperty("--frame", `${box.width} / ${box.height}`);
}
