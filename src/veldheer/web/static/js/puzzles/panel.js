/** The words and buttons beside the board. */

import { isFairPlayRefusal, refusalInWords } from "../analysis/fair_play.js";
import { byId, capitalised, setText, showProblem } from "../page.js";

/**
 * @typedef {"loading" | "asking" | "waiting" | "wrong" | "solved" | "revealed" | "empty" | "failed"} Stage
 */

/** @type {Record<Stage, string[]>} What each stage shows. The first may inherit the focus. */
const CONTROLS = {
  loading: [],
  asking: ["hint", "solution", "skip", "copy-link"],
  waiting: ["hint", "solution", "skip", "copy-link"],
  wrong: ["retry", "solution", "skip", "copy-link"],
  solved: ["next", "afterwards", "copy-link"],
  revealed: ["next", "afterwards", "copy-link"],
  empty: [],
  failed: ["next"],
};
const ALL_CONTROLS = new Set(Object.values(CONTROLS).flat());
const DOUBLE_TAP_MILLISECONDS = 500;
const FINGER_PIXELS = 30;

/** @type {MouseEvent | null} */
let lastPress = null;

/** @param {Stage} stage */
export function showStage(stage) {
  const focused = document.activeElement;
  const wasOnBoard = Boolean(focused?.closest("#board, #step"));
  byId("puzzle").dataset.stage = stage;
  for (const id of ALL_CONTROLS) byId(id).hidden = !CONTROLS[stage].includes(id);
  const isLost = Boolean(focused?.closest("#puzzle [hidden]"));
  if (stage === "waiting" || !(isLost || (wasOnBoard && stage !== "asking"))) return;
  const cursor = byId("board").querySelector('[data-cell][tabindex="0"]');
  const heir = stage === "asking" ? cursor : byId(CONTROLS[stage][0] ?? "words");
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * @param {string} headline
 * @param {string} detail
 * @param {HTMLElement} [code] a turn in pictures, which replaces its letters in `detail`
 */
export function say(headline, detail, code) {
  const san = code?.dataset.san ?? "";
  const at = san ? detail.lastIndexOf(san) : -1;
  const parts = code && at > 0 ? [detail.slice(0, at), code, detail.slice(at + san.length)] : null;
  setText(byId("headline"), capitalised(headline));
  byId("detail").replaceChildren(...(parts ?? [capitalised(detail)]));
}

/** @param {unknown} error */
export function showRefusal(error) {
  showProblem(error);
  if (isFairPlayRefusal(error)) byId("problem").replaceChildren(...refusalInWords(error));
}

/**
 * The second tap of a double one may land on another button, which has taken the place of the
 * first. If that is "Solution", a puzzle is lost before it is seen.
 * @param {MouseEvent} press
 */
function isSecondTap(press) {
  const isByKeyboard = press.detail === 0;
  if (isByKeyboard || !lastPress) return false;
  const distance = Math.hypot(press.x - lastPress.x, press.y - lastPress.y);
  const isSoon = press.timeStamp - lastPress.timeStamp < DOUBLE_TAP_MILLISECONDS;
  return isSoon && distance < FINGER_PIXELS;
}

/**
 * A second press does not start it twice.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onPress(id, action) {
  const button = byId(id);
  button.addEventListener("click", async (press) => {
    if (button.ariaBusy === "true" || isSecondTap(press)) return;
    lastPress = press;
    button.ariaBusy = "true";
    showRefusal("");
    try {
      await action();
    } catch (error) {
      showRefusal(error);
    }
    button.ariaBusy = null;
  });
}
