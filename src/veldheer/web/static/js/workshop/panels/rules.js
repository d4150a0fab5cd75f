/** How a game is won, and the readings of Framhout's text that are open to choice. */

import { capitalised } from "../../game/page.js";
import { t } from "../../i18n.js";
import { hint, select, tick, toggled } from "../controls.js";
import { count, flag, kinds, option, part, pieceLabel, pieceOptions } from "../fields.js";
import { nameOf } from "../page.js";
import { edit, put, setValue, state, table } from "../store.js";
import { h } from "../view.js";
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
      hint(t("Johan Framhout’s text can be read in more than one way here.")),
      controls,
    ])
  );
}

/** @param {string} letter empty for a game without a king */
function setKing(letter) {
  edit((next) => {
    const { ending } = next.table;
    next.table.ending = letter
      ? { ...ending, king: letter, win_by: ending.win_by ?? "capture" }
      : { no_moves: "loss" };
    if (!letter) put(next.table, ["castling"], undefined);
  });
}

function weakMaterial() {
  return Object.keys(table().pieces)
    .filter((letter) => letter !== table().ending.king)
    .map((letter) => {
      const path = ["ending", "insufficient_material", letter];
      return part(
        t("{piece} alone cannot win", { piece: capitalised(pieceLabel(letter)) }),
        path,
        {},
        () => [
          count(t("With at most this many"), [...path, "at_most"], {
            placeholder: t("Any number"),
          }),
          flag(t("Only if all stand on one colour"), [...path, "on_one_colour"]),
          kinds(t("Unless the opponent has"), [...path, "unless_opponent_has"]),
        ],
      );
    });
}

function ending() {
  const { king, win_by = "" } = table().ending;
  const refusal = state.sketch.refused.mate;
  const ways = {
    capture: t("Capturing the king"),
    mate: t("Checkmate"),
    "capture or mate": t("Capturing the king, or checkmate"),
  };
  return [
    select(t("The king"), king ?? "", { "": t("There is no king"), ...pieceOptions() }, setKing),
    h(
      "div",
      {},
      king && [
        select(
          t("You win by"),
          win_by,
          ways,
          (way) => setValue(["ending", "win_by"], way),
          refusal ? ["mate", "capture or mate"] : [],
        ),
        refusal && hint(`${t("Checkmate")}: ${refusal}`),
        flag(t("A side with only its king left loses"), ["ending", "bare_king"]),
        part(t("Too few pieces is a draw"), ["ending", "insufficient_material"], {}, weakMaterial),
      ],
    ),
    option(t("Whoever cannot move"), ["ending", "no_moves"], {
      draw: t("Has a draw"),
      loss: t("Loses"),
    }),
  ];
}

/** @type {Panel} */
export const rulesPanel = {
  label: t("Rules"),
  icon: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1c2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  view: () => [
    readings(),
    section(t("How to win"), ending()),
    section(t("The turn"), [rotationView(), castlingView()]),
    section(t("Captured pieces"), reserveView()),
    section(t("The start"), shuffleView()),
  ],
};
