/** Places and rotates the pieces of the starting position. */

import { t } from "../../i18n.js";
import { piecePicture } from "../board_view.js";
import { button, choice, group, hint, input, pad, pair, row, select, swatch } from "../controls.js";
import { pieceLabel, WAY_NAMES } from "../fields.js";
import { hasFacings, hasHands } from "../keys.js";
import { spareLetters } from "../letters.js";
import { SIDES, sideName } from "../page.js";
import { draft, edit, redraw, table } from "../store.js";
import { brush } from "../symmetry.js";
import { h } from "../view.js";

/** @import {Panel, Piece, Side} from "../types" */

const MOST_IN_RESERVE = 99;
/** @type {Piece & {action: "place" | "rotate" | "erase"}} */
const tool = { action: "place", letter: "", side: "white", facing: 0 };

/** @param {Partial<typeof tool>} change */
function setTool(change) {
  Object.assign(tool, change);
  redraw();
}

/** In eighths. @param {string} letter */
const stepOf = (letter) => (table().rotation?.blockable?.includes(letter) ? 1 : 2);
/** @param {Side} side */
const forward = (side) => (side === "white" ? 0 : 4);

/** @returns {Piece} */
function inHand() {
  const letter = tool.letter in table().pieces ? tool.letter : Object.keys(table().pieces)[0];
  const facing = hasFacings() ? tool.facing - (tool.facing % stepOf(letter)) : forward(tool.side);
  return { letter, side: tool.side, facing };
}

/**
 * What a stroke that starts here leaves on its cells.
 * @param {Piece | undefined} found
 */
function outcome(found) {
  if (tool.action === "rotate" && hasFacings()) {
    return (
      found && {
        ...found,
        facing: (found.facing - (found.facing % stepOf(found.letter)) + stepOf(found.letter)) % 8,
      }
    );
  }
  const piece = inHand();
  const isThere =
    found?.letter === piece.letter &&
    found.side === piece.side &&
    (found.facing === piece.facing || !hasFacings());
  return tool.action === "erase" || isThere ? undefined : piece;
}

/** @param {Side} side */
function palette(side) {
  const held = inHand();
  const swatches = Object.keys(table().pieces).map((letter) => {
    const piece = { letter, side, facing: forward(side) };
    const isOn = tool.action === "place" && held.letter === letter && held.side === side;
    return swatch(pieceLabel(letter), piecePicture(piece), isOn, () =>
      setTool({ ...piece, action: "place" }),
    );
  });
  return group(sideName(side), row(swatches));
}

function facings() {
  const held = inHand();
  const facingButton = (/** @type {number} */ facing) =>
    facing % stepOf(held.letter) === 0 &&
    swatch(WAY_NAMES[facing], piecePicture({ ...held, facing }), facing === held.facing, () =>
      setTool({ facing, action: "place" }),
    );
  return [h("h3", {}, t("Which way it faces")), pad(t("Which way it faces"), facingButton, null)];
}

function reserves() {
  const { reserve } = draft().start;
  const fields = spareLetters().flatMap((letter) =>
    SIDES.map((side) => {
      const sign = side === "white" ? letter : letter.toLowerCase();
      const change = (/** @type {string} */ count) =>
        edit(({ start }) => {
          start.reserve = [...(start.reserve.replaceAll(sign, "") + sign.repeat(Number(count)))]
            .sort()
            .join("");
        }, `reserve ${sign}`);
      return input(
        `${sideName(side)}: ${pieceLabel(letter)}`,
        reserve.split(sign).length - 1,
        change,
        { type: "number", min: 0, max: MOST_IN_RESERVE },
      );
    }),
  );
  const title = hasHands() ? t("Pieces that start in hand") : t("Pieces that start as captured");
  return h("details", {}, h("summary", {}, title), pair(fields));
}

/**
 * @param {string} label
 * @param {"rights" | "rest"} key
 */
function fenField(label, key) {
  const change = (/** @type {string} */ text) =>
    edit(({ start }) => Object.assign(start, { [key]: text.trim() }), key);
  const attributes = {
    maxlength: 30,
    pattern: "[ -~]*",
    required: key === "rest",
    placeholder: t("Automatic"),
    autocapitalize: "off",
  };
  return input(label, draft().start[key], change, attributes);
}

/** @type {Panel} */
export const startPanel = {
  label: t("Set-up"),
  icon: "M5 21V4c5-3 9 3 14 0v10c-5 3-9-3-14 0",
  isSymmetric: true,
  view() {
    const rotates = hasFacings();
    const sides = Object.fromEntries(SIDES.map((side) => [side, sideName(side)]));
    return [
      SIDES.map(palette),
      row(
        rotates &&
          choice(t("Rotate"), tool.action === "rotate", () => setTool({ action: "rotate" })),
        choice(t("Eraser"), tool.action === "erase", () => setTool({ action: "erase" })),
        button(t("Take all pieces off"), () =>
          edit(({ start }) => Object.assign(start, { pieces: {} })),
        ),
      ),
      hint(t("Pick a piece and tap the board. Tap it again to take it away.")),
      h("div", {}, rotates && facings()),
      select(t("Who moves first?"), draft().start.turn, sides, (turn) =>
        edit(({ start }) => Object.assign(start, { turn })),
      ),
      table().reserve && reserves(),
      h(
        "details",
        {},
        h("summary", {}, t("The rest of the FEN")),
        fenField(t("Castling rights, or pieces to be given"), "rights"),
        fenField(t("En passant cell and counters"), "rest"),
      ),
    ];
  },
  stroke(touch) {
    const piece = outcome(draft().start.pieces[touch.place]);
    const isRotating = tool.action === "rotate" && hasFacings();
    if (isRotating && !piece) return {};
    const stroke = brush(touch, ({ board, start }, place, mirror) => {
      const there = start.pieces[place];
      if (!piece) delete start.pieces[place];
      else if (isRotating && there) there.facing = mirror.way(piece.facing);
      else if (!isRotating && place in board.cells) {
        start.pieces[place] = {
          ...piece,
          side: mirror.side(piece.side),
          facing: mirror.way(piece.facing),
        };
      }
    });
    return isRotating ? {} : stroke;
  },
};
