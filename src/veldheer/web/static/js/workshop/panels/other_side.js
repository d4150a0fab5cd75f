/** A piece's other side, as in shogi. */

import { t } from "../../i18n.js";
import { button, hint, row, tick } from "../controls.js";
import { pieceLabel } from "../fields.js";
import { fieldsInside, fieldsUnder, keyOf, suggested } from "../keys.js";
import { baseOf, hasRoomForKind, isTurned, king, turned } from "../letters.js";
import { deleting } from "../losses.js";
import { replaceLetter } from "../references.js";
import { edit, put, state, table, valueAt, vocabulary } from "../store.js";
import { h } from "../view.js";

/** @import {Content} from "../types" */

/** @param {string} letter */
function addOtherSide(letter) {
  edit((next) => {
    const { pieces } = next.table;
    const piece = pieces[letter];
    const look = piece.look ? { look: piece.look } : {};
    pieces[turned(letter)] = {
      name: vocabulary.names.turned,
      ...look,
      moves: [{ directions: "all" }],
    };
    // A list that takes no turned piece but this one is the way to it.
    for (const rule of fieldsUnder("piece")) {
      const list = fieldsInside(rule).find(({ without }) => without.includes("turned"));
      if (!list) continue;
      const [place, key] = [["pieces", letter, keyOf(rule)], keyOf(list)];
      const value = valueAt(place) ?? { ...suggested(rule, place), [key]: [] };
      put(next.table, place, {
        ...value,
        [key]: [...value[key], turned(letter)].slice(0, list.most),
      });
    }
  });
}

/**
 * @param {string} letter
 * @param {(letter: string) => void} choose
 * @returns {Content}
 */
export function otherSideView(letter, choose) {
  const other = isTurned(letter) ? baseOf(letter) : turned(letter);
  const isThere = other in table().pieces;
  const link = isThere && row(button(t("Show the other side"), () => choose(other)));
  if (isTurned(letter)) {
    const words = t("This is the other side of {piece}. Once captured, it is turned back.", {
      piece: pieceLabel(other),
    });
    return h("div", {}, hint(words), link);
  }
  if (letter === king() && !isThere) return null;
  const refusal = hasRoomForKind()
    ? state.sketch.refused.turned
    : t("A game has at most {most} kinds of piece.", { most: vocabulary.limits.kinds });
  const change = (/** @type {boolean} */ isOn) =>
    isOn ? addOtherSide(letter) : deleting((next) => replaceLetter(next, other, null));
  const box = tick(t("It has another side, as in shogi"), isThere, change, refusal);
  return h("div", {}, box, link && h("div.settings", {}, link));
}
