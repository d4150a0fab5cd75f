/** Shows what the computer has learned of the draft's rules, and keeps that up with each edit. */

import { byId, make } from "../../page.js";
import { followAnswer } from "../design_runs.js";
import { redraw } from "../store.js";

/** @import { TeachingView } from "#server" */

/** @type {TeachingView} */
const UNTAUGHT = { state: "untaught", headline: "", details: [], can_forget: false };

let view = UNTAUGHT;

export const standing = () => view;

/** @param {TeachingView} next */
function show(next) {
  if (JSON.stringify(next) === JSON.stringify(view)) return;
  view = next;
  const result = byId("teaching-result");
  const headline = view.headline ? [make("p", "", make("strong", "", view.headline))] : [];
  result.dataset.state = view.state;
  result.replaceChildren(...headline, ...view.details.map((text) => make("p", "", text)));
  redraw();
}

export const followStanding = followAnswer("/api/teaching", UNTAUGHT, show);
