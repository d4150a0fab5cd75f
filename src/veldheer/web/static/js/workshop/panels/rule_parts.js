/** The optional parts of a game. Those that the server refuses are shown with its reason. */

import { t } from "../../i18n.js";
import { button, group, hint, input, pair, row } from "../controls.js";
import { count, flag, kinds, option, part, pieceOptions, zones } from "../fields.js";
import { baseLetters, letters, spareLetters } from "../letters.js";
import { fileLetter, pointOf } from "../sheet.js";
import { draft, setValue, state, table, vocabulary } from "../store.js";
import { h } from "../view.js";

/** The first piece that is not the king, to start a rule with. */
const commoner = () => spareLetters()[0] ?? baseLetters()[0];

export function rotationView() {
  const { refused } = state.sketch;
  const without = refused["blockable king"] && table().ending.king;
  return part(t("After the move, a piece may be rotated"), ["rotation"], {}, () => [
    zones(t("A piece may turn right round on reaching"), ["rotation", "half_on_reaching"]),
    kinds(t("These pieces can be blocked by an eighth turn"), ["rotation", "blockable"], {
      without: [without],
    }),
    without && hint(`${t("The king")}: ${refused["blockable king"]}`),
    flag(t("Jumping over a blocked enemy releases it"), ["rotation", "release"], refused.release),
  ]);
}

export function castlingView() {
  if (!table().ending.king && !table().castling) return null;
  const width = draft().board.width - state.checked.origin[0];
  const fileLetters = Array.from({ length: Math.max(width, 1) }, (_, x) => fileLetter(x));
  const files = Object.fromEntries(fileLetters.map((letter) => [letter, letter]));
  const file = (/** @type {number} */ index) => fileLetters.at(index) ?? "a";
  const corner = draft().start.pieces.a1?.letter;
  const initial = {
    partner: baseLetters().find((letter) => letter === corner) ?? commoner(),
    short: { king: file(-2), partner: file(-3) },
    long: { king: file(2), partner: file(3) },
  };
  return part(t("Castling"), ["castling"], initial, () => [
    option(t("The king’s partner"), ["castling", "partner"], pieceOptions(), true),
    pair(
      option(t("Short: king to"), ["castling", "short", "king"], files, true),
      option(t("Short: partner to"), ["castling", "short", "partner"], files, true),
      option(t("Long: king to"), ["castling", "long", "king"], files, true),
      option(t("Long: partner to"), ["castling", "long", "partner"], files, true),
    ),
    flag(t("From any file, as in Chess960"), ["castling", "from_any_file"]),
  ]);
}

function dropView() {
  const path = ["reserve", "drop"];
  const without = letters().filter((letter) => !spareLetters().includes(letter));
  const refusal = !table().reserve?.drop?.never_mates && state.sketch.refused.never_mates;
  const mates = t("These may not be dropped to give mate");
  return part(t("They change sides, and may be dropped instead of a move"), path, {}, () => [
    zones(t("They may only be dropped on"), [...path, "zone"]),
    kinds(t("Not on a file where the side has one already"), [...path, "one_per_file"], {
      without,
    }),
    refusal ? group(mates, hint(refusal)) : kinds(mates, [...path, "never_mates"], { without }),
  ]);
}

export function reserveView() {
  const [returning, putBack, giveBack] = ["return", "put_back", "give_back"].map((key) => [
    "reserve",
    key,
  ]);
  const [piece, zone] = [commoner(), "first rank"];
  return [
    part(t("They come back by themselves"), returning, { piece, when_both_have: 3, zone }, () => [
      option(t("Which piece"), [...returning, "piece"], pieceOptions(), true),
      count(t("When both sides have lost this many"), [...returning, "when_both_have"], {
        required: true,
      }),
      zones(t("On each empty cell of"), [...returning, "zone"], true),
    ]),
    part(
      t("You may put one back by reaching a zone"),
      putBack,
      { by: [piece], on_reaching: "last rank" },
      () => [
        kinds(t("With one of these pieces"), [...putBack, "by"], { least: 1 }),
        zones(t("On reaching"), [...putBack, "on_reaching"], true),
        zones(t("It may only be put on"), [...putBack, "zone"]),
      ],
    ),
    part(t("The opponent has to give one back"), giveBack, { at_capture: 5, zone }, () => [
      count(t("At capture number"), [...giveBack, "at_capture"], { required: true }),
      zones(t("Its owner puts it on"), [...giveBack, "zone"], true),
    ]),
    dropView(),
  ];
}

/** @param {number} index */
function drawView(index) {
  const path = ["shuffle", "draws", index];
  return h(
    "div.settings",
    {},
    pair(
      option(t("Which piece"), [...path, "piece"], pieceOptions(), true),
      count(t("How many"), [...path, "count"], { placeholder: "1" }),
      option(t("On which cells"), [...path, "on"], {
        any: t("Anywhere"),
        light: t("Light ones"),
        dark: t("Dark ones"),
      }),
    ),
    row(button(t("Delete"), () => setValue(path, undefined))),
  );
}

export function shuffleView() {
  const firstRank = Object.entries(draft().start.pieces)
    .filter(([place]) => pointOf(place)[1] === state.checked.origin[1])
    .sort()
    .map(([, piece]) => piece.letter);
  return part(t("The first rank is shuffled"), ["shuffle"], { draws: [], rest: firstRank }, () => {
    const { draws = [], rest = [] } = table().shuffle ?? {};
    const setRest = (/** @type {string} */ text) =>
      setValue(["shuffle", "rest"], text.toUpperCase().match(/\+?[A-Z]/g) ?? [], "rest");
    const add = () => setValue(["shuffle", "draws", draws.length], { piece: commoner() });
    return [
      h(
        "div",
        {},
        draws.map((_, index) => drawView(index)),
      ),
      row(button(t("Draw lots for a piece"), add, draws.length < vocabulary.limits.files)),
      input(t("The letters of the other pieces, from the left"), rest.join(""), setRest, {
        pattern: `(\\+?[A-Za-z]){0,${vocabulary.limits.kinds}}`,
      }),
    ];
  });
}
