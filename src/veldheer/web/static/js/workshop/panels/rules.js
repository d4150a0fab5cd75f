/** The rules as a whole, and the readings of Framhout's text that are open to choice. */

import { t } from "../../i18n.js";
import { hint } from "../controls.js";
import { formsUnder, readings } from "../forms.js";
import { table } from "../store.js";
import { h } from "../view.js";
import { namesFramhout } from "../words.js";

/** @import {Content, Panel} from "../types" */

const SECTIONS = {
  winning: t("How to win"),
  drawing: t("A game that does not end"),
  turn: t("The turn"),
  captured: t("Captured pieces"),
  start: t("The start"),
};

/** @type {(title: string, content: Content) => Content} */
const section = (title, content) => h("section", {}, h("h3", {}, title), content);

function readingsView() {
  const controls = readings();
  return (
    controls.length > 0 &&
    section(t("Open to another reading"), [
      namesFramhout(table().credit) &&
        hint(t("Johan Framhout’s text can be read in more than one way here.")),
      controls,
    ])
  );
}

/** @type {Panel} */
export const rulesPanel = {
  label: t("Rules"),
  icon: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1c2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  view: () => [
    readingsView(),
    Object.entries(SECTIONS).map(([name, title]) => section(title, formsUnder(name))),
  ],
};
