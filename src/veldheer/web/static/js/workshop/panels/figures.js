/** Paints figures on the cells, and defines them. */

import { t } from "../../i18n.js";
import { button, choice, hint, row, swatch } from "../controls.js";
import { look, names, text } from "../fields.js";
import { freeCode, isOnlyArrows, mirroredCode, replaceCode, setFigure } from "../figures.js";
import { formsUnder } from "../forms.js";
import { movesView } from "../moves.js";
import { nameOf } from "../page.js";
import { PLAIN } from "../sheet.js";
import { draft, edit, redraw, setValue, state, table, vocabulary } from "../store.js";
import { brush } from "../symmetry.js";
import { h } from "../view.js";

/** @import {Panel} from "../types" */

let chosen = "";

/** @param {string} code */
function choose(code) {
  chosen = code;
  redraw();
}

const figures = () => table().figures ?? {};
/** The chosen figure may have gone with an undo. */
const current = () =>
  chosen === PLAIN || chosen in figures()
    ? chosen
    : (Object.keys(figures()).find((code) => !isOnlyArrows(figures()[code])) ?? PLAIN);

function addFigure() {
  chosen = freeCode(draft());
  /** @type {(string | undefined)[]} */
  const used = Object.values(figures()).map((figure) => figure.look);
  const unused = Object.keys(vocabulary.figure_looks).find((name) => !used.includes(name));
  setValue(["figures", chosen], {
    name: vocabulary.names.figure,
    look: unused ?? "star",
    moves: [{ directions: "all" }],
  });
}

/** @param {string} code */
function definition(code) {
  const path = ["figures", code];
  return h(
    "div",
    { key: code },
    names([...path, "name"]),
    look([...path, "look"], vocabulary.figure_looks),
    movesView(path, [state.sketch.figure_icons[code]]),
    formsUnder("figure", code),
    text(t("Sign in the terminal"), [...path, "symbol"], { maxlength: 2, pattern: "." }),
    row(button(t("Delete this figure"), () => edit((next) => replaceCode(next, code, PLAIN)))),
  );
}

/** @type {Panel} */
export const figuresPanel = {
  label: t("Figures"),
  icon: "M12 3l2.7 6l6.3.6l-4.8 4.3l1.4 6.4L12 17l-5.6 3.3l1.4-6.4L3 9.6L9.3 9z",
  isSymmetric: true,
  fadesPieces: true,
  view() {
    const code = current();
    const palette = Object.entries(figures()).map(([other, figure]) =>
      swatch(`${nameOf(figure)} (${other})`, state.sketch.figure_icons[other], other === code, () =>
        choose(other),
      ),
    );
    return [
      row(palette),
      row(
        choice(t("Eraser"), code === PLAIN, () => choose(PLAIN)),
        button(t("New figure"), addFigure, palette.length < vocabulary.limits.cells),
      ),
      hint(
        t(
          "Choose a figure, then tap or drag over the board. It gives its moves to the pieces that move as their figure.",
        ),
      ),
      code !== PLAIN && definition(code),
    ];
  },
  stroke(touch) {
    const code = current();
    const figure = figures()[code];
    return brush(touch, (next, place, mirror) => {
      if (!(place in next.board.cells)) return;
      // Painting a mirror image over its last cell may just have cleared it away.
      if (figure) next.table.figures = { ...next.table.figures, [code]: figure };
      setFigure(next, place, (figure && mirroredCode(next, figure, mirror)) ?? code);
    });
  },
  focus: () => (current() === PLAIN ? null : { part: "figures", key: current() }),
  reveal: (path) => choose(String(path[1] ?? chosen)),
};
