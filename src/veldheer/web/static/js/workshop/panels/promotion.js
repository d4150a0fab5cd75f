/** What a piece promotes to, which may be its own other side. */

import { t } from "../../i18n.js";
import { button, hint, row, tick } from "../controls.js";
import { flag, kinds, part, pieceLabel, zones } from "../fields.js";
import { baseOf, hasRoomForKind, isTurned, letters, turned } from "../letters.js";
import { replaceLetter } from "../references.js";
import { edit, put, state, table, vocabulary } from "../store.js";
import { h } from "../view.js";

/** @import {Content} from "../types" */

/** @param {string} letter */
function addOtherSide(letter) {
  edit(({ table: { pieces } }) => {
    const piece = pieces[letter];
    const look = piece.look ? { look: piece.look } : {};
    pieces[turned(letter)] = {
      name: vocabulary.names.turned,
      ...look,
      moves: [{ directions: "all" }],
    };
    piece.promotion ??= { zone: "last rank", to: [] };
    if (piece.promotion.to.length < vocabulary.limits.promotions)
      piece.promotion.to.push(turned(letter));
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
  if (letter === table().ending.king && !isThere) return null;
  const refusal = hasRoomForKind()
    ? state.sketch.refused.turned
    : t("A game has at most {most} kinds of piece.", { most: vocabulary.limits.kinds });
  const change = (/** @type {boolean} */ isOn) =>
    isOn ? addOtherSide(letter) : edit((next) => replaceLetter(next, other, null));
  const box = tick(t("It has another side, as in shogi"), isThere, change, refusal);
  return h("div", {}, box, link && h("div.settings", {}, link));
}

/**
 * @param {string} letter
 * @returns {Content}
 */
export function promotionView(letter) {
  const path = ["pieces", letter, "promotion"];
  const { king } = table().ending;
  const { promotion } = table().pieces[letter];
  const without = letters().filter(
    (other) => [letter, king].includes(other) || (isTurned(other) && other !== turned(letter)),
  );
  const targets = letter === king ? [] : letters().filter((other) => !without.includes(other));
  if (!targets.length && !promotion) return null;
  /** @param {boolean} isOn */
  const setOptional = (isOn) =>
    edit((next) => {
      put(next.table, [...path, "optional"], isOn || undefined);
      if (!isOn) put(next.table, [...path, "on_leaving"], undefined);
    });
  const initial = { zone: "last rank", to: [targets.find(isTurned) ?? targets[0]] };
  return part(t("It promotes"), path, initial, () => [
    zones(t("On reaching"), [...path, "zone"], true),
    kinds(t("It becomes"), [...path, "to"], {
      least: 1,
      most: vocabulary.limits.promotions,
      without,
    }),
    tick(t("The player may decline"), Boolean(promotion?.optional), setOptional),
    (promotion?.optional || promotion?.on_leaving) && [
      flag(t("Also on a move that starts in the zone"), [...path, "on_leaving"]),
      hint(t("It still has to promote where it never stands; see “More about this piece”.")),
    ],
  ]);
}
