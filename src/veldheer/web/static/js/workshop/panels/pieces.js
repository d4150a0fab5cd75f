/** Defines the kinds of piece. */

import { t } from "../../i18n.js";
import { button, hint, pair, row, select, swatch } from "../controls.js";
import {
  count,
  flag,
  kinds,
  look,
  names,
  option,
  part,
  pieceLabel,
  text,
  zones,
} from "../fields.js";
import { movesView } from "../moves.js";
import { replaceLetter } from "../references.js";
import { edit, redraw, setValue, state, table, vocabulary } from "../store.js";
import { h } from "../view.js";

/** @import {Kind, Panel, Path} from "../types" */

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
let chosen = "";

/** @param {string} letter */
function choose(letter) {
  chosen = letter;
  redraw();
}

const letters = () => Object.keys(table().pieces);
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
  return ALPHABET.filter((letter) => !(letter in table().pieces)).sort(
    (a, b) => isDoubtful(a) - isDoubtful(b),
  );
}

/** @param {Partial<Kind>} model */
function addKind({ letter, unlettered, symbol, ...model }) {
  chosen = freeLetters()[0];
  setValue(["pieces", chosen], { ...model, name: vocabulary.names.piece });
}

function addNewKind() {
  const directions = table().rotation ? "N" : "forward";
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
  return h(
    "details",
    {},
    h("summary", {}, t("More about this piece")),
    zones(t("It never stands on"), [...path, "never_on"]),
    flag(
      t("It can capture and be captured en passant"),
      [...path, "en_passant"],
      state.sketch.refused.en_passant,
    ),
    flag(t("Its moves restart the count of fifty"), [...path, "resets_clock"]),
    flag(t("Its moves are written without a letter"), [...path, "unlettered"]),
    pair(
      select(t("Letter"), letter, optionsOf([letter, ...freeLetters()].sort()), rename),
      text(t("Sign on a disc"), [...path, "symbol"], { maxlength: 2, pattern: "." }),
      option(t("Letter in Dutch"), [...path, "letter", "nl"], others),
      option(t("Letter in German"), [...path, "letter", "de"], others),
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
  const { king } = table().ending;
  const target = letter !== king && letters().find((other) => other !== letter && other !== king);
  const promotion = () => [
    zones(t("On reaching"), [...path, "promotion", "zone"], true),
    kinds(t("It becomes"), [...path, "promotion", "to"], {
      least: 1,
      most: vocabulary.limits.promotions,
      without: [letter, king],
    }),
  ];
  return [
    names([...path, "name"], "het paard"),
    movesView(path, [sketch.figures[sketch.ground ?? ""], sketch.pieces[letter]?.[0]]),
    flag(t("It also moves as the figure that it stands on"), [...path, "moves_as_figure"]),
    look([...path, "look"], sketch.looks),
    (target || table().pieces[letter].promotion) &&
      part(
        t("It promotes"),
        [...path, "promotion"],
        { zone: "last rank", to: [target] },
        promotion,
      ),
    rarities(path),
  ];
}

/** @type {Panel} */
export const piecesPanel = {
  label: t("Pieces"),
  icon: "M9 7a3 3 0 1 0 6 0a3 3 0 1 0-6 0M9 11h6M10 11c0 4-1 6-4 9h12c-3-3-4-5-4-9",
  view() {
    const letter = current();
    const hasRoom = freeLetters().length > 0;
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
          letters().length > 1,
        ),
      ),
      hint(t("Put the pieces on the board under “Set-up”.")),
      h("div", {}, definition(letter)),
    ];
  },
  focus: () => ({ part: "pieces", key: current() }),
  reveal: (path) => choose(String(path[1] ?? chosen)),
};
