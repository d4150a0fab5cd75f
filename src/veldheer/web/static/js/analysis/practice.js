/** "Try again": the position before each mistake, with the answer hidden. It changes no moves. */

import { t } from "../i18n.js";
import { byId } from "../page.js";
import { play } from "../sounds.js";
import { judge, MARKS, moverOf, numbered, sanOf } from "./judgement.js";
import { onClick, showProblem } from "./page.js";

/**
 * @import { Judgement } from "#server"
 * @import { GameView } from "./game_view.js"
 * @import { TreeNode } from "./tree.js"
 * @typedef {"asking" | "checking" | "wrong" | "good" | "answered" | "finished"} Stage
 * @typedef {{node: TreeNode, before: TreeNode, review: Judgement, isRevealed: boolean}} Task
 */

// Long enough to see where the piece stood, before it goes back.
const LEAST_CHECK_MILLISECONDS = 500;

export class Practice {
  /** @type {TreeNode[]} */
  #nodes = [];
  /** @type {Task | null} */
  #task = null;
  #asked = 0;
  #found = 0;
  /** Rises with whatever makes a verdict that is still on its way out of date. */
  #moment = 0;
  #view;

  /** @param {GameView} view */
  constructor(view) {
    this.#view = view;
    onClick("practice-answer", () => this.#reveal());
    onClick("practice-next", () => this.#next());
    onClick("practice-stop", () => this.#close());
    onClick("practice-done", () => this.#close());
  }

  /**
   * @param {TreeNode[]} nodes the marked turns of one side
   * @param {TreeNode} [first]
   */
  async start(nodes, first = nodes[0]) {
    if (!first) return;
    this.#nodes = nodes;
    this.#asked = this.#found = 0;
    this.#setShown(true);
    byId("practice-title").focus({ preventScroll: true });
    await Promise.all([this.#ask(first), this.#view.board.setOrientation(moverOf(first))]);
    // The button may have been far below the board.
    for (const id of ["practice", "board-place"]) byId(id).scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isShown */
  #setShown(isShown) {
    byId("practice").hidden = !isShown;
    byId("study").hidden = isShown;
    byId("sources").hidden = isShown;
    this.#view.onTry = isShown ? (move, position) => this.#try(move, position) : null;
  }

  /** @param {TreeNode} node */
  async #ask(node) {
    const { parent: before, turn } = node;
    if (!before || !turn.review) return;
    this.#task = { node, before, review: turn.review, isRevealed: false };
    this.#asked++;
    const [number, count] = [this.#nodes.indexOf(node) + 1, this.#nodes.length];
    byId("practice-title").textContent = t("Mistake {number} of {count}", { number, count });
    const side = this.#view.board.drawing.sides[moverOf(node)];
    this.#say(
      "asking",
      t("Find a better move for {side}.", { side }),
      t("{move} was played.", { move: numbered(node) }),
    );
    await this.#setUp(this.#task);
  }

  /**
   * The position before the mistake, with an arrow for the mistake or else for the answer.
   * @param {Task} task
   */
  async #setUp({ node, before, review, isRevealed }) {
    const moment = ++this.#moment;
    const [{ last }] = await Promise.all([this.#view.positionOf(node), this.#view.goTo(before)]);
    if (moment !== this.#moment) return;
    const steps = isRevealed ? review.better_steps : last;
    this.#view.board.showRemark({ steps, tone: isRevealed ? "good" : "blunder", badge: null });
  }

  /**
   * @param {string} move
   * @param {Position} position after it, which the board now shows
   */
  async #try(move, position) {
    const task = this.#task;
    if (!task) return;
    const moment = ++this.#moment;
    const [best] = task.review.better;
    const values = { move: position.last_san ?? move, best: best ? sanOf(best) : "" };
    if (move === best?.move) return this.#praise(task, t("{move} is the best move.", values));
    this.#say("checking", t("The computer is thinking…"), "");
    const isRepeat = move === task.node.turn.move;
    const [judgement] = await Promise.all([
      isRepeat ? task.review : judge(this.#view.tree, task.before, move).catch(showProblem),
      new Promise((resolve) => setTimeout(resolve, LEAST_CHECK_MILLISECONDS)),
    ]);
    if (moment !== this.#moment) return;
    if (judgement?.is_good) {
      return this.#praise(task, t("{move} is good too. The computer chose {best}.", values));
    }
    if (judgement) {
      play("refuse");
      this.#say("wrong", t("Not yet. Try another move."), whyNot(judgement, values.move, isRepeat));
    } else this.#say("asking", t("That move could not be checked. Try it again."), "");
    await this.#setUp(task);
  }

  /**
   * @param {Task} task
   * @param {string} detail
   */
  #praise(task, detail) {
    if (!task.isRevealed) this.#found++;
    task.isRevealed = true;
    play("end");
    this.#say("good", t("Well done!"), detail);
    this.#view.board.showRemark({ steps: [], tone: "good", badge: { sign: "✓", tone: "good" } });
  }

  async #reveal() {
    const task = this.#task;
    const best = task?.review.better[0];
    if (!task || !best) return;
    task.isRevealed = true;
    const answer = t("The best move is {move}.", { move: sanOf(best) });
    this.#say("answered", answer, t("Play it on the board, or go on."));
    await this.#setUp(task);
  }

  async #next() {
    const next = this.#task && this.#nodes[this.#nodes.indexOf(this.#task.node) + 1];
    if (next) return this.#ask(next);
    this.#moment++;
    const score = t("You found {found} of {count}.", { found: this.#found, count: this.#asked });
    this.#say("finished", t("That was the last one."), score);
    const node = this.#task?.node;
    this.#task = null;
    if (node) await this.#view.goTo(node, { movable: false });
  }

  async #close() {
    const node = this.#task?.node ?? this.#view.node;
    // At the mistake itself, the board would give away an answer that is still sought.
    const place = this.#task?.isRevealed === false ? this.#task.before : node;
    this.#moment++;
    this.#task = null;
    this.#setShown(false);
    byId("review-graph").focus({ preventScroll: true });
    await this.#view.goTo(place);
  }

  /**
   * @param {Stage} stage
   * @param {string} headline
   * @param {string} detail
   */
  #say(stage, headline, detail) {
    const focused = document.activeElement;
    const isSolved = stage === "good" || stage === "answered";
    byId("practice").dataset.stage = stage;
    byId("practice-headline").textContent = headline;
    byId("practice-detail").textContent = detail;
    byId("practice-answer").hidden = isSolved || stage === "finished";
    byId("practice-next").hidden = stage === "finished";
    byId("practice-next").textContent = isSolved ? t("Next") : t("Skip");
    byId("practice-next").classList.toggle("primary", isSolved);
    byId("practice-done").hidden = stage !== "finished";
    byId("practice-stop").hidden = stage === "finished";
    if (focused?.closest("#practice [hidden]")) {
      byId(stage === "finished" ? "practice-done" : "practice-next").focus({ preventScroll: true });
    }
  }
}

/**
 * @param {Judgement} judgement
 * @param {string} move
 * @param {boolean} isRepeat
 */
function whyNot({ mark, misses_win, allows_win, reply }, move, isRepeat) {
  if (isRepeat) return t("{move} was played in the game.", { move });
  if (misses_win && !allows_win) return t("{move} lets the win slip.", { move });
  if (!mark || !reply || mark === "inaccuracy") {
    return t("There is a better move than {move}.", { move });
  }
  const played = `${move}${MARKS[mark].sign}`;
  return t("After {move} the opponent plays {reply}.", { move: played, reply: sanOf(reply) });
}
