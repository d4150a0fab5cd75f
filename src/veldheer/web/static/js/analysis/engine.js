/** Asks for the engine's best lines, and shows them while their position is on the board. */

import { api, fetchPosition } from "../api.js";
import { t } from "../i18n.js";
import { byId, make } from "../page.js";
import { keepInTab, recallInTab } from "../storage.js";
import { isFairPlayRefusal, refusalInWords } from "./fair_play.js";
import { standingInFigures, standingInWords } from "./judgement.js";
import { lineButtons } from "./moves.js";
import { showProblem } from "./page.js";

/**
 * @import { BestLine, LineTurn, ScoredLine } from "#server"
 * @typedef {{line: {moves: string[]}, ply: number,
 *   board: import("../board/board.js").Board, play: (turns: LineTurn[]) => void}} Subject
 */

// A quick first answer, then a better one. After that the processor rests.
const SECONDS = [0.2, 1.5];
const LINES = 3;
const MOST_TURNS = 8;
// At this score, about three quarters of the bar has the leader's colour.
const BAR_SCALE = 300;

export class Engine {
  /** @type {Subject | null} */
  #subject = null;
  #isAsking = false;
  #switch = byId("engine-switch", HTMLInputElement);

  constructor() {
    this.#switch.checked = recallInTab("analysis.engine") === true;
    this.#switch.addEventListener("change", () => {
      keepInTab("analysis.engine", this.#switch.checked);
      this.consider(this.#subject && { ...this.#subject });
    });
  }

  /** @param {Subject | null} subject null while there is nothing to think about */
  consider(subject) {
    this.#subject?.board.showHint([]);
    this.#subject = subject;
    byId("engine-answer").hidden = !this.#switch.checked;
    byId("engine-score").textContent = "";
    byId("engine-lines").replaceChildren();
    byId("engine-verdict").textContent = subject ? t("The computer is thinking…") : "";
    if (!this.#isAsking) this.#ask();
  }

  /** One question at a time, so that leafing through a game leaves no queue on the server. */
  async #ask() {
    const subject = this.#subject;
    if (!subject || !this.#switch.checked) return;
    const isStale = () => subject !== this.#subject;
    this.#isAsking = true;
    try {
      for (const seconds of SECONDS) {
        const { line, board } = subject;
        /** @type {BestLine} */
        const best = await api("POST", "/api/analysis/best", { ...line, seconds, lines: LINES });
        if (isStale() || !best.turns[0]) break;
        const moves = [...line.moves, best.turns[0].move];
        const after = await fetchPosition({ ...line, moves });
        if (isStale()) break;
        show(best, subject);
        if (!board.pendingSteps.length) board.showHint(after.last);
        if ([best, ...best.others].every(({ wins_in }) => wins_in !== null)) break;
      }
    } catch (error) {
      if (!isStale()) {
        byId("engine-verdict").textContent = "";
        if (isFairPlayRefusal(error)) byId("engine-verdict").append(...refusalInWords(error));
        else showProblem(error);
      }
    }
    this.#isAsking = false;
    if (isStale()) this.#ask();
  }
}

/**
 * @param {BestLine} best
 * @param {Subject} subject
 */
function show(best, subject) {
  const lead = best.wins_in === null ? best.score : best.wins_in * Infinity;
  byId("engine-score").textContent = standingInFigures(best);
  byId("engine-verdict").textContent = t("{verdict} (depth {depth})", {
    verdict: standingInWords(best, subject.board.drawing.sides),
    depth: best.depth,
  });
  const share = 100 / (1 + Math.exp(-lead / BAR_SCALE));
  byId("engine-balance").style.setProperty("--white-share", `${share}%`);
  const list = byId("engine-lines");
  const focused = [...list.children].findIndex((old) => old.matches(":focus-within"));
  const rows = [best, ...best.others].map((line) => rowOf(line, subject));
  list.replaceChildren(...rows);
  if (focused >= 0) (rows[focused] ?? rows[0])?.querySelector("button")?.focus();
}

/**
 * @param {ScoredLine} line
 * @param {Subject} subject
 */
function rowOf(line, { ply, board, play }) {
  const turns = line.turns.slice(0, MOST_TURNS);
  const moves = make("div", "analysis-best");
  moves.append(
    ...lineButtons(board.drawing, turns, ply, (index) => play(turns.slice(0, index + 1))),
  );
  const row = make("li");
  row.append(make("b", "", standingInFigures(line)), moves);
  return row;
}
