/** Teach the computer: lessons one after another, and the weights' export and import. */

import { api, arrived, request } from "../../api.js";
import { t } from "../../i18n.js";
import { byId, setText } from "../../page.js";
import { saveFile } from "../../save_file.js";
import { onClick } from "../actions.js";
import { savedDesign } from "../design_runs.js";
import { inBase64, MOST_UPLOAD_BYTES } from "../reading.js";
import { RunPanel } from "../run_panel.js";
import { currentText } from "../server.js";
import { changes, draft, state, table } from "../store.js";
import { followRun } from "../stream.js";
import { fileStem } from "../texts.js";
import { followStanding, standing } from "./standing.js";

/**
 * @import { LessonDone, LessonProgress, PlaytestWaiting } from "#server"
 * @typedef {(order: object, heading: string) => Promise<LessonDone>} GiveLesson
 */

const PROBLEM = "teaching-problem";
const panel = new RunPanel(
  { bar: "lesson-bar", progress: "lesson-progress", status: "teaching-status", problem: PROBLEM },
  showTeaching,
);
const count = byId("lesson-count", HTMLSelectElement);
const fileField = byId("weights-file", HTMLInputElement);

export function showTeaching() {
  followStanding();
  const { state: learned, can_forget } = standing();
  const hasBegun = ["stronger", "not_stronger"].includes(learned);
  const idle = hasBegun ? t("Go on teaching") : t("Start teaching");
  setText(byId("teach"), panel.isRunning ? t("Stop teaching") : idle);
  byId("teach").classList.toggle("primary", !panel.isRunning);
  count.disabled = panel.isRunning;
  panel.bar.hidden = !panel.isRunning;
  byId("export-weights").hidden = learned !== "stronger";
  byId("import-weights").hidden = panel.isRunning;
  byId("forget-weights").hidden = !can_forget || panel.isRunning;
}

/**
 * @param {string} heading
 * @param {PlaytestWaiting | LessonProgress} news
 */
function showNews(heading, news) {
  let doing = "";
  if (news.event === "waiting") {
    doing = t("Waiting for the server, with {count} ahead of you.", { count: news.ahead });
  } else {
    panel.bar.value = news.share;
    const percent = Math.floor(100 * news.share);
    doing =
      news.activity === "practising"
        ? t("Practising: {percent}%", { percent })
        : t("Testing: {percent}%", { percent });
  }
  panel.showProgress(`${heading} ${doing}`);
}

/**
 * All lessons are about the game as it is now, whatever is edited meanwhile.
 * @param {(giveLesson: GiveLesson) => Promise<string>} course resolves to its last word
 */
function run(course) {
  return panel.run(async (signal) => {
    const [text, id] = [await currentText(), await savedDesign(signal)];
    panel.say(t("Keep this page open while the computer works."));
    return course(async (order, heading) => {
      panel.bar.removeAttribute("value");
      panel.showProgress(heading);
      /** @param {PlaytestWaiting | LessonProgress} news */
      const onNews = (news) => showNews(heading, news);
      /** @type {LessonDone} */
      const done = await followRun(
        `/api/designs/${id}/lessons`,
        { ...order, text },
        signal,
        onNews,
      );
      await followStanding(true);
      return done;
    });
  });
}

function teach() {
  const [due, taught] = [Number(count.value), JSON.stringify(draft())];
  return run(async (giveLesson) => {
    let gains = 0;
    for (let number = 1; number <= due; number += 1) {
      const { is_better } = await giveLesson({}, t("Lesson {number} of {due}.", { number, due }));
      gains += Number(is_better);
    }
    if (JSON.stringify(draft()) !== taught) {
      return t("The teaching is done. It was about the game as it was before your changes.");
    }
    return gains
      ? t("The teaching is done.")
      : t("The teaching is done, but brought no gain this time. More lessons may help.");
  });
}

function stop() {
  panel.stop();
  panel.say(t("Stopped. Every finished lesson is kept."));
  followStanding(true);
}

/**
 * Resolves to whether they were taken.
 * @param {File} file weights, or the zip file of a game with its weights
 */
export async function importWeights(file) {
  let isImported = false;
  await run(async (giveLesson) => {
    const upload = { name: file.name, data: await inBase64(file, MOST_UPLOAD_BYTES) };
    await giveLesson({ file: upload }, t("Importing the weights."));
    isImported = true;
    return t("The weights are imported.");
  });
  return isImported;
}

async function exportWeights() {
  const body = { text: await currentText() };
  const response = await request("POST", "/api/teaching/bundle", { body });
  saveFile(await arrived(response.blob()), `${fileStem(table())}.zip`);
}

async function forget() {
  const { design } = state.kept;
  if (!design || !confirm(t("Forget all that the computer has learned of this game?"))) return;
  await api("DELETE", `/api/designs/${design.id}/teaching`);
  await followStanding(true);
  panel.say(t("The computer has forgotten what it learned."));
  byId("teach").focus();
}

byId("teach").addEventListener("click", () => (panel.isRunning ? stop() : teach()));
byId("import-weights").addEventListener("click", () => fileField.click());
fileField.addEventListener("change", () => {
  const file = fileField.files?.[0];
  if (file) {
    byId("teach").focus();
    importWeights(file);
  }
  fileField.value = "";
});
onClick("export-weights", exportWeights, PROBLEM);
onClick("forget-weights", forget, PROBLEM);
changes.addEventListener("open", () => panel.stop());
changes.addEventListener("keep", (event) => {
  const before = /** @type {CustomEvent<typeof state.kept>} */ (event).detail.draft;
  // The last word was about the game as it was.
  if (!panel.isRunning && JSON.stringify(before) !== JSON.stringify(draft())) panel.say("");
});
