/** How a game is won or drawn. */

import { t } from "../../i18n.js";
import { capitalised } from "../../page.js";
import { hint, input, pair, select, tick } from "../controls.js";
import {
  count,
  flag,
  kinds,
  option,
  part,
  pieceLabel,
  pieceOptions,
  usualFlag,
  zones,
} from "../fields.js";
import { baseOf, isTurned, letters } from "../letters.js";
import { SIDES, sideName } from "../page.js";
import { removeKing } from "../references.js";
import { edit, put, setValue, state, table } from "../store.js";
import { h } from "../view.js";

const MOST_POINTS = 1000;
const REPETITIONS = [2, 3, 4, 5, 6, 7, 8, 9, 10];

const commoners = () => letters().filter((letter) => letter !== table().ending.king);

/** @param {string} letter empty for a game without a king */
function setKing(letter) {
  edit((next) => {
    const { ending } = next.table;
    if (letter) Object.assign(ending, { king: letter, win_by: ending.win_by ?? "capture" });
    else removeKing(next.table);
  });
}

function weakMaterial() {
  return commoners().map((letter) => {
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

function declaration() {
  const path = ["ending", "declaration"];
  const { points = { white: 0, black: 0 }, worth = {} } = table().ending.declaration ?? {};
  const limits = { min: 0, max: MOST_POINTS };
  const needed = SIDES.map((side) =>
    input(
      t("Points needed by {side}", { side: sideName(side) }),
      points[side],
      (text) =>
        setValue([...path, "points"], { ...points, [side]: Number(text) }, `points ${side}`),
      { type: "number", ...limits },
    ),
  );
  const worths = commoners().map((letter) =>
    count(capitalised(pieceLabel(letter)), [...path, "worth", letter], {
      ...limits,
      placeholder: String((isTurned(letter) ? worth[baseOf(letter)] : null) ?? 1),
    }),
  );
  return [
    zones(t("The king stands unattacked on"), [...path, "zone"], true),
    count(t("With at least this many other pieces there"), [...path, "pieces"], {
      min: 0,
      placeholder: "0",
    }),
    pair(needed),
    hint(t("The pieces in the zone count, and those in hand.")),
    h("details", {}, h("summary", {}, t("The points of each piece")), pair(worths)),
  ];
}

export function winningView() {
  const { king, win_by = "" } = table().ending;
  const { mate, capture } = state.sketch.refused;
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
          [
            mate ? ["mate", "capture or mate"] : [],
            capture ? ["capture", "capture or mate"] : [],
          ].flat(),
        ),
        mate && hint(`${ways.mate}: ${mate}`),
        capture && hint(`${ways.capture}: ${capture}`),
        flag(t("A side with only its king on the board loses"), ["ending", "bare_king"]),
        part(t("Too few pieces is a draw"), ["ending", "insufficient_material"], {}, weakMaterial),
        part(
          t("A king that gets through may declare a win"),
          ["ending", "declaration"],
          { zone: "last rank" },
          declaration,
        ),
      ],
    ),
    option(t("Whoever cannot move"), ["ending", "no_moves"], {
      draw: t("Has a draw"),
      loss: t("Loses"),
    }),
  ];
}

/** @param {string} chosen empty for chess's rule */
function setRepetition(chosen) {
  edit(({ table: { ending } }) => {
    put(ending, ["repetition"], chosen ? Number.parseInt(chosen, 10) : undefined);
    if (!chosen) delete ending.perpetual_check;
  });
}

export function drawingView() {
  const { repetition, perpetual_check } = table().ending;
  // Keys that are numbers would be listed before the others.
  const counts = Object.fromEntries([
    ["", t("Ends the game at 3 times, as in chess")],
    ...REPETITIONS.map((count) => [`${count}x`, t("Ends the game at {count} times", { count })]),
  ]);
  return [
    usualFlag(t("Fifty moves without progress is a draw"), ["ending", "fifty_moves"]),
    select(t("The same position"), repetition ? `${repetition}x` : "", counts, setRepetition),
    !repetition &&
      hint(
        t(
          "Only in a game that is started with “Tournament draws” does a player have to claim it. That game ends by itself at 5 times.",
        ),
      ),
    tick(
      t("Whoever repeats it by perpetual check loses"),
      perpetual_check === "loss",
      (isOn) => setValue(["ending", "perpetual_check"], isOn ? "loss" : undefined),
      state.sketch.refused.perpetual_check ??
        (repetition ? undefined : t("First choose how many times end the game.")),
    ),
  ];
}
