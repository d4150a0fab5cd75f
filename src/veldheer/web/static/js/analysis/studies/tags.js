/** "About this game": its players, event, date and result to edit, and its other tags to read. */

import { t } from "../../i18n.js";
import { byId, make } from "../../page.js";
import { onClick } from "../page.js";
import { setDeleted } from "./requests.js";
import { known } from "./titles.js";

/** @import { GameView } from "../game_view.js" */

/**
 * As PGN writes it, or null if it is no date. The month and the day may be left out.
 * @param {string} typed with the year first, or as 17-3-2024
 */
function pgnDate(typed) {
  const yearFirst = typed.replace(/^(\d\d?)[-.](\d\d?)[-.](\d{4})$/, "$3-$2-$1");
  const parts = /^(\d{4}|\?{4})(?:[-./](\d\d?|\?\?)(?:[-./](\d\d?|\?\?))?)?$/.exec(yearFirst);
  if (!parts) return null;
  const [, year = "", month = "??", day = "??"] = parts;
  const numberOr = (/** @type {string} */ part, /** @type {number} */ usual) =>
    part.includes("?") ? usual : Number(part);
  const date = new Date(numberOr(year, 2000), numberOr(month, 1) - 1, numberOr(day, 1));
  const exists = date.getMonth() + 1 === numberOr(month, 1);
  return exists ? [year, month.padStart(2, "0"), day.padStart(2, "0")].join(".") : null;
}

/** @param {GameView} view */
export function offerTags(view) {
  const fields = /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */ (
    byId("tag-part").querySelectorAll("[name]")
  );
  const edited = new Set(Array.from(fields, ({ name }) => name));
  /** @type {unknown} */
  let shown = null;
  // To go back to, or typing 2024-02-31 would leave the third of February.
  let settledDate = "";

  function show() {
    if (shown === view.tree) return;
    shown = view.tree;
    const { tags } = view.tree.about;
    settledDate = tags.Date ?? "";
    for (const field of fields) {
      const value = known(tags[field.name]);
      field.value = field.name === "Date" ? value.replace(/(\.\?\?)+$/, "") : value;
    }
    byId("tag-White-label").textContent = view.board.drawing.sides.white;
    byId("tag-Black-label").textContent = view.board.drawing.sides.black;
    byId("tag-problem").textContent = "";
    const others = Object.entries(tags).filter(([name, text]) => !edited.has(name) && known(text));
    byId("tags").replaceChildren(
      ...others.flatMap(([name, text]) => [make("dt", "muted", name), make("dd", "", text)]),
    );
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  function setTag(name, text) {
    const { about } = view.tree;
    const { [name]: old = "", ...others } = about.tags;
    if (known(text) === known(old)) return;
    about.tags = text ? { ...about.tags, [name]: text } : others;
    view.shelf.update(view.tree.flat());
  }

  const date = byId("tag-Date", HTMLInputElement);
  const typedDate = () => date.value.trim() && pgnDate(date.value.trim());
  for (const field of fields) {
    field.addEventListener("input", () =>
      setTag(field.name, field === date ? (typedDate() ?? settledDate) : field.value.trim()),
    );
  }
  date.addEventListener("change", () => {
    const problem = t("This date is not saved. Write it as 2024-03-17, or give only the year.");
    byId("tag-problem").textContent = typedDate() === null ? problem : "";
    settledDate = typedDate() ?? settledDate;
  });
  onClick("remove-game", () => removeGame(view));
  view.watchers.push(show);
  show();
}

/** @param {GameView} view */
async function removeGame(view) {
  const { shelf } = view;
  const { game, headings, outbox } = shelf;
  await outbox.send();
  const { number } = game;
  if (number === null) return;
  await setDeleted(game.study.id, number, true);
  const wasUnsaved = outbox.has(game);
  outbox.remove(game);
  const next = headings.find((heading) => heading.number > number) ?? headings.at(-2);
  await view.open(game.study.id, next?.number ?? null);
  async function undo() {
    await setDeleted(game.study.id, number, false);
    if (wasUnsaved) outbox.add(game);
    await view.open(game.study.id, number);
  }
  shelf.tell(t("Game {number} is removed.", { number }), { label: t("Undo"), run: undo });
}
