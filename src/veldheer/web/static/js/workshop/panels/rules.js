/** The rules as a whole, and the readings of Framhout's text that are open to choice. */

import { t } from "../../i18n.js";
import { hint, select, tick, toggled } from "../controls.js";
import { option } from "../fields.js";
import { nameOf } from "../page.js";
import { setValue, table } from "../store.js";
import { h } from "../view.js";
import { namesFramhout } from "../words.js";
import { drawingView, winningView } from "./ending.js";
import { castlingView, reserveView, rotationView, shuffleView } from "./rule_parts.js";

/** @import {Content, Panel} from "../types" */

/** @type {(title: string, content: Content) => Content} */
const section = (title, content) => h("section", {}, h("h3", {}, title), content);

function shelterReadings() {
  const { king } = table().ending;
  return Object.entries(table().figures ?? {}).flatMap(([code, figure]) => {
    const sheltered = figure.shelters ?? [];
    if (!king || !sheltered.some((letter) => letter !== king)) return [];
    const label = t("The king is also safe on the figure “{figure}”", { figure: nameOf(figure) });
    return tick(label, sheltered.includes(king), () =>
      setValue(["figures", code, "shelters"], toggled(sheltered, king)),
    );
  });
}

function readings() {
  const { reserve, rotation } = table();
  const often = { often: t("As often as it happens"), once: t("Only once in a game") };
  const screens = {
    screen: t("Counts it as the piece to jump"),
    stop: t("Is stopped by it"),
    pass: t("Passes it freely"),
  };
  const controls = [
    reserve?.return &&
      select(
        t("Captured pieces come back"),
        reserve.return.once ? "once" : "often",
        often,
        (value) => setValue(["reserve", "return", "once"], value === "once" || undefined),
      ),
    ...shelterReadings(),
    (rotation?.blockable || rotation?.blocked_screen) &&
      option(
        t("A crossbar arrow that meets a blocked piece"),
        ["rotation", "blocked_screen"],
        screens,
      ),
  ];
  return (
    controls.some(Boolean) &&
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
    readings(),
    section(t("How to win"), winningView()),
    section(t("A game that does not end"), drawingView()),
    section(t("The turn"), [rotationView(), castlingView()]),
    section(t("Captured pieces"), reserveView()),
    section(t("The start"), shuffleView()),
  ],
};
