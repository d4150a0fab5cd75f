/** What the game and its sides are called, and who made it. */

import { t } from "../../i18n.js";
import { hint, input, tick } from "../controls.js";
import { count, flag, names, text } from "../fields.js";
import { SIDES } from "../page.js";
import { setValue, state, table, vocabulary } from "../store.js";
import { h } from "../view.js";

/** @import {Panel, Side} from "../types" */

const SIDE_LABELS = {
  white: t("Own name and colour for the side at the bottom"),
  black: t("Own name and colour for the side at the top"),
};
const USUAL_COLOURS = { white: "#ffffff", black: "#000000" };

/** @param {Side} side */
function sideView(side) {
  const [path, own] = [["sides", side], table().sides?.[side]];
  const setColour = (/** @type {string} */ colour) => setValue([...path, "colour"], colour, side);
  return [
    tick(SIDE_LABELS[side], Boolean(own), (isOn) =>
      setValue(path, isOn ? { name: vocabulary.names[side] } : undefined),
    ),
    own &&
      h(
        "div.settings",
        {},
        names([...path, "name"]),
        input(t("Colour"), own.colour ?? USUAL_COLOURS[side], setColour, { type: "color" }),
      ),
  ];
}

/** @type {Panel} */
export const namesPanel = {
  label: t("Names"),
  icon: "M5 20L12 4l7 16M8 14h8",
  view: () => [
    names(["name"]),
    text(t("Short name, for files"), ["id"], {
      required: true,
      pattern: "[a-z][a-z0-9\\-]{0,39}",
      autocapitalize: "off",
    }),
    hint(t("Lower-case letters, digits and hyphens.")),
    flag(t("The board is a reconstruction, not the inventor’s own"), ["board", "reconstruction"]),
    text(t("Summary in English"), ["summary", "en"], { maxlength: 400, lang: "en" }),
    text(t("Summary in Dutch"), ["summary", "nl"], { maxlength: 400, lang: "nl" }),
    text(t("Credit in English"), ["credit", "en"], { maxlength: 400, lang: "en" }),
    text(t("Credit in Dutch"), ["credit", "nl"], { maxlength: 400, lang: "nl" }),
    SIDES.map(sideView),
    !state.kept.design && count(t("Revision"), ["revision"], { max: 1_000_000, placeholder: "1" }),
  ],
};
