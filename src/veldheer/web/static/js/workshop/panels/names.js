/** What the game and its sides are called, and who made it. */

import { t } from "../../i18n.js";
import { button, hint, input, row, tick } from "../controls.js";
import { count, flag, names, text, translations } from "../fields.js";
import { SIDES } from "../page.js";
import { draft, setValue, state, table, vocabulary } from "../store.js";
import { h } from "../view.js";
import { lostCredit, originalBehind } from "../words.js";

/** @import {Content, Panel, Side} from "../types" */

const SIDE_LABELS = {
  white: t("Own name and colour for the side at the bottom"),
  black: t("Own name and colour for the side at the top"),
};
const MOST_LETTERS = 400;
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

/** @type {(key: string, labels: Record<string, string>) => Content} */
const sentences = (key, labels) => translations([key], labels, () => ({ maxlength: MOST_LETTERS }));

/** Whoever enters the inventor's own game changes the copy, and yet makes it no other game. */
function originalView() {
  const original = originalBehind(table());
  if (!original?.is_reconstruction) return null;
  const restore = () => setValue(["credit"], original.credit);
  return row(button(t("It is the game as it was invented: say so in the credit"), restore));
}

function lostCreditView() {
  const lost = lostCredit(draft());
  if (!lost) return null;
  const add = () => {
    /** @type {import("../types").Texts} */
    const own = table().credit ?? {};
    const joined = Object.entries(lost).map(([language, line]) => {
      const before = own[language] ?? Object.values(own)[0] ?? "";
      return [language, `${before.slice(0, MOST_LETTERS - line.length - 1)} ${line}`.trim()];
    });
    setValue(["credit"], Object.fromEntries(joined));
  };
  return [
    hint(t("This began as a game of Johan Framhout, whom the credit no longer names.")),
    row(button(t("Name him in the credit"), add)),
  ];
}

/** @type {Panel} */
export const namesPanel = {
  label: t("Names"),
  icon: "M5 20L12 4l7 16M8 14h8",
  view: () => [
    names(["name"]),
    hint(t("One language is enough: the other then shows the same name.")),
    text(t("Short name, for files"), ["id"], {
      required: true,
      pattern: "[a-z][a-z0-9\\-]{0,39}",
      autocapitalize: "off",
    }),
    hint(t("Lower-case letters, digits and hyphens.")),
    flag(t("The board is a reconstruction, not the inventor’s own"), ["board", "reconstruction"]),
    sentences("summary", { en: t("Summary in English"), nl: t("Summary in Dutch") }),
    sentences("credit", { en: t("Credit in English"), nl: t("Credit in Dutch") }),
    h("div", {}, originalView(), lostCreditView()),
    SIDES.map(sideView),
    !state.kept.design && count(t("Revision"), ["revision"], { max: 1_000_000, placeholder: "1" }),
  ],
};
