/** The row of tabs, and the panel of the one that is open. */

import { byId } from "../page.js";
import { icon } from "./controls.js";
import { arrowsPanel } from "./panels/arrows.js";
import { boardPanel } from "./panels/board.js";
import { figuresPanel } from "./panels/figures.js";
import { namesPanel } from "./panels/names.js";
import { photoPanel } from "./panels/photo.js";
import { piecesPanel } from "./panels/pieces.js";
import { rulesPanel } from "./panels/rules.js";
import { startPanel } from "./panels/start.js";
import { zonesPanel } from "./panels/zones.js";
import { redraw } from "./store.js";
import { symmetryView } from "./symmetry.js";
import { h, render } from "./view.js";

/** @import {Finding, Panel} from "./types" */

const PANELS = [
  boardPanel,
  photoPanel,
  arrowsPanel,
  figuresPanel,
  zonesPanel,
  piecesPanel,
  startPanel,
  rulesPanel,
  namesPanel,
];
/** By the first key of a finding's path. @type {Record<string, Panel>} */
const OWNERS = {
  board: boardPanel,
  figures: figuresPanel,
  zones: zonesPanel,
  pieces: piecesPanel,
  start: startPanel,
};
let open = boardPanel;

export const openPanel = () => open;

/** @param {Panel} panel */
function choose(panel) {
  open = panel;
  redraw();
}

/** @param {Finding} finding */
export function reveal({ path, severity }) {
  // A warning about the board may call for arrows, figures or lines; the designer knows which.
  if (!path.length || (path[0] === "board" && severity === "warning")) return;
  choose(OWNERS[path[0]] ?? rulesPanel);
  open.reveal?.(path);
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const index = PANELS.indexOf(open);
  const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  choose(PANELS.at(next % PANELS.length) ?? open);
  byId(`tab-${PANELS.indexOf(open)}`).focus();
}

export function showTabs() {
  const tabs = PANELS.map((panel, index) => {
    const isOpen = panel === open;
    const props = {
      role: "tab",
      id: `tab-${index}`,
      "aria-selected": isOpen,
      "aria-controls": "panel",
      tabindex: isOpen ? 0 : -1,
    };
    return h(
      "button",
      { ...props, onclick: () => choose(panel), onkeydown },
      icon(panel.icon),
      panel.label,
    );
  });
  render(byId("tabs"), tabs);
  byId("panel").setAttribute("aria-labelledby", `tab-${PANELS.indexOf(open)}`);
  render(byId("panel"), [
    open.isSymmetric && symmetryView(),
    h("div", { key: open.label }, open.view()),
  ]);
}
