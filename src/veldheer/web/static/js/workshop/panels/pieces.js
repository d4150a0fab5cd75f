/** Defines the kinds of piece. */

import { t } from "../../i18n.js";
import { button, hint, pair, row, select, swatch } from "../controls.js";
import { count, flag, look, names, option, pieceLabel, text, zones } from "../fields.js";
import { formsUnder } from "../forms.js";
import { hasFacings } from "../keys.js";
import { baseOf, hasRoomForKind, isTurned, letters, turned } from "../letters.js";
import { movesView } from "../moves.js";
import { replaceInRules, replaceLetter } from "../references.js";
import { edit, redraw, setValue, state, table, vocabulary } from "../store.js";
import { h } from "../view.js";
import { otherSideView } from "./other_side.js";

/** @import {Kind, Panel, Path} from "../types" */

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
let chosen = "";

/** @param {string} letter */
function choose(letter) {
  chosen = letter;
  redraw();
}

const current = () => (chosen in table().pieces ? chosen : letters()[0]);
/** @param {string[]} list */
const optionsOf = (list) => Object.fromEntries(list.map((letter) => [letter, letter]));

/** Those that stand for no piece in any language come first. */
function freeLetters() {
  const translated = Object.values(table().pieces).flatMap((kind) =>
    Object.values(kind.letter ?? {}),
  );
  const isDoubtful = (/** @type {string} */ letter) =>
    Number(translated.includes(letter) || letter === "G");
  return ALPHABET.filter((letter) => !letters().map(baseOf).includes(letter)).sort(
    (a, b) => isDoubtful(a) - isDoubtful(b),
  );
}

/** The model's other side is its alone. @param {Partial<Kind>} model */
function addKind({ letter, unlettered, symbol, ...model }) {
  const copy = structuredClone({
    ...table(),
    pieces: { copy: { ...model, name: vocabulary.names.piece } },
  });
  replaceInRules(copy, turned(baseOf(current())), null);
  chosen = freeLetters()[0];
  setValue(["pieces", chosen], copy.pieces.copy);
}

function addNewKind() {
  const directions = hasFacings() ? "N" : "forward";
  addKind({ name: vocabulary.names.piece, moves: [{ directions }] });
}

/** @param {Path} path */
function rarities(path) {
  const letter = current();
  const rename = (/** @type {string} */ other) => {
    chosen = other;
    edit((next) => replaceLetter(next, letter, other));
  };
  const others = { same: t("The same"), ...optionsOf(ALPHABET) };
  const { refused, signs } = state.sketch;
  const kind = table().pieces[letter];
  // A turned piece is written as its other side, but an opened file may have slipped.
  const hasLetters = !isTurned(letter) || Boolean(kind.letter || kind.unlettered);
  return h(
    "details",
    {},
    h("summary", {}, t("More about this piece")),
    zones(t("It never stands on"), [...path, "never_on"]),
    formsUnder("rare", letter),
    flag(t("Its moves restart the count of fifty"), [...path, "resets_clock"]),
    hasLetters &&
      flag(
        t("Its moves are written without a letter"),
        [...path, "unlettered"],
        refused.unlettered,
      ),
    pair(
      !isTurned(letter) &&
        select(t("Letter"), letter, optionsOf([letter, ...freeLetters()].sort()), rename),
      // A kanji has its own buttons, which need no Japanese font.
      !signs[kind.symbol ?? ""] &&
        text(t("Sign on a disc or wedge"), [...path, "symbol"], { maxlength: 2, pattern: "." }),
      hasLetters && [
        option(t("Letter in Dutch"), [...path, "letter", "nl"], others),
        option(t("Letter in German"), [...path, "letter", "de"], others),
      ],
    ),
    count(t("Worth to the computer (a pawn is 100)"), [...path, "value"], {
      max: vocabulary.limits.value,
      placeholder: t("Automatic"),
    }),
  );
}

/** @param {string} letter */
function definition(letter) {
  const path = ["pieces", letter];
  const { sketch } = state;
  return [
    names([...path, "name"]),
    hint(t("One language is enough. In Dutch, give the article too: “het paard”.")),
    movesView(path, [sketch.figures[sketch.ground ?? ""], sketch.pieces[letter]?.[0]]),
    flag(t("It also moves as the figure that it stands on"), [...path, "moves_as_figure"]),
    look([...path, "look"], sketch.looks),
    Object.keys(sketch.signs).length > 0 &&
      look([...path, "symbol"], sketch.signs, t("Sign on the wedge")),
    otherSideView(letter, choose),
    formsUnder("piece", letter),
    rarities(path),
  ];
}

/** @type {Panel} */
export const piecesPanel = {
  label: t("Pieces"),
  icon: "M9 7a3 3 0 1 0 6 0a3 3 0 1 0-6 0M9 11h6M10 11c0 4-1 6-4 9h12c-3-3-4-5-4-9",
  view() {
    const letter = current();
    const hasRoom = hasRoomForKind();
    return [
      row(
        letters().map((other) =>
          swatch(pieceLabel(other), state.sketch.pieces[other]?.[0], other === letter, () =>
            choose(other),
          ),
        ),
      ),
      row(
        button(t("New piece"), addNewKind, hasRoom),
        button(t("Duplicate"), () => addKind(table().pieces[letter]), hasRoom),
        button(
          t("Delete"),
          () => edit((next) => replaceLetter(next, letter, null)),
          letters().some((other) => other !== letter && baseOf(other) !== letter),
        ),
      ),
      hint(t("Put the pieces on the board under “Set-up”.")),
      h("div", {}, definition(letter)),
    ];
  },
  focus: () => ({ part: "pieces", key: current() }),
  reveal: (path) => choose(String(path[1] ?? chosen)),
};
