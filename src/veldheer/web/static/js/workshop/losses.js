/** Says which rules went with a deleted piece or zone, and offers the way back. */

import { t } from "../i18n.js";
import { byId, capitalised, within } from "../page.js";
import { button, row } from "./controls.js";
import { STANDING_ZONES } from "./fields.js";
import { EACH, isSet, placesIn } from "./keys.js";
import { nameOf } from "./page.js";
import { draft, edit, redraw, table, undo, valueAt, vocabulary } from "./store.js";
import { h, render } from "./view.js";

/** @import {Draft, Field, Path, Table} from "./types" */

/** Told for as long as that draft is the open one. @type {{draft: Draft, sentences: string[]} | null} */
let told = null;

/** @type {(path: Path, start: Path) => boolean} */
const startsWith = (path, start) => start.every((key, index) => key === path[index]);

/**
 * A setting's label, after the name of the piece that has it. A zone's label needs its rule's.
 * @param {Field} field
 * @param {Path} place
 */
function settingName(field, place) {
  const owner = place[0] === "pieces" ? [nameOf(table().pieces[place[1]])] : [];
  const labels = vocabulary.fields
    .filter(({ path, label }) => label && startsWith(field.path, path))
    .map(({ label }) => label);
  return [...owner, ...labels.slice(field.control === "zone" ? -2 : -1)].join(" › ");
}

/** @param {Table} before */
function lossesSince(before) {
  /** @type {Path[]} */
  const gone = Object.keys(before.pieces)
    .filter((letter) => !(letter in table().pieces))
    .map((letter) => ["pieces", letter]);
  // An entry of a list is no rule of its own, and moves up when another leaves.
  const rules = vocabulary.fields.filter(({ path, label }) => label && path.lastIndexOf(EACH) < 2);
  return rules.flatMap((field) =>
    placesIn(before, field.path).flatMap((place) => {
      const [old, value] = [valueAt(place, before), valueAt(place)];
      if (!isSet(old) || gone.some((start) => startsWith(place, start))) return [];
      const rule = settingName(field, place);
      if (!isSet(value)) {
        gone.push(place);
        return t("Switched off: {rule}", { rule });
      }
      const isOtherZone = field.control === "zone" && ![old].flat().includes([value].flat()[0]);
      const zone = STANDING_ZONES[value] ?? value;
      return isOtherZone ? t("{rule}: now “{zone}”", { rule, zone }) : [];
    }),
  );
}

/** An edit that takes away a piece or a zone. @param {(draft: Draft) => void} change */
export function deleting(change) {
  const before = table();
  edit(change);
  told = { draft: draft(), sentences: lossesSince(before) };
}

export function showLosses() {
  const sentences = told?.draft === draft() ? told.sentences : [];
  /** The button goes away, so the focus returns to the tools. @param {() => void} action */
  const closing = (action) => () => {
    action();
    within(byId("tabs"), '[aria-selected="true"]').focus({ preventScroll: true });
  };
  const dismiss = () => {
    told = null;
    redraw();
  };
  render(
    byId("losses"),
    sentences.length > 0 &&
      h(
        "div.card",
        {},
        h("p", {}, h("strong", {}, t("That has changed the rules too."))),
        h(
          "ul",
          {},
          sentences.map((sentence) => h("li", {}, capitalised(sentence))),
        ),
        row(button(t("Undo"), closing(undo)), button(t("That is fine"), closing(dismiss))),
      ),
  );
}
