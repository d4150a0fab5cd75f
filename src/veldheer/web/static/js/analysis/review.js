/** Has the main line judged, a turn at a time from its end, and shows what was found. */

import { ApiError } from "../api.js";
import { t } from "../i18n.js";
import { byId, capitalised, make } from "../page.js";
import { fairPlayRefusal, refusalInWords } from "./fair_play.js";
import { Graph } from "./graph.js";
import {
  accuracyOf,
  judge,
  moverOf,
  numbered,
  sanOf,
  standingInFigures,
  standingInWords,
  verdictOf,
} from "./judgement.js";
import { lineButtons } from "./moves.js";
import { OwnPuzzles } from "./own_puzzles.js";
import { attempt, onClick, setUsable } from "./page.js";
import { Practice } from "./practice.js";

/**
 * @import { Mark } from "./judgement.js"
 * @import { GameView } from "./game_view.js"
 * @import { Tree, TreeNode } from "./tree.js"
 */

/** @type {Color[]} */
const COLORS = ["white", "black"];
// In shares of the point.
const NEWS_MARGIN = 0.05;

/**
 * Whether the next turn's review tells something that this turn's did not know.
 * @param {TreeNode} node
 */
function isOutdated({ turn, children }) {
  const [thought, known] = [turn.review?.after, children[0]?.turn.review?.before];
  if (!thought || !known) return false;
  const isNewWin = thought.wins_in === null && known.wins_in !== null;
  return isNewWin || Math.abs(thought.expectation - known.expectation) > NEWS_MARGIN;
}

export class Review {
  /** @type {{tree: Tree} | null} The run that is under way. */
  #run = null;
  /** @type {{node: TreeNode, standing: unknown} | null} What the note is about. */
  #noted = null;
  /** @type {Tree | null} */
  #tree = null;
  #view;
  #graph;
  #practice;
  #ownPuzzles;

  /** @param {GameView} view */
  constructor(view) {
    this.#view = view;
    this.#graph = new Graph((node) => attempt(() => view.goTo(node)));
    this.#practice = new Practice(view);
    this.#ownPuzzles = new OwnPuzzles(view);
    onClick("review-start", () => this.start());
    onClick("review-stop", () => this.#stop());
    onClick("review-retry", () => this.#practise(moverOf(view.node), view.node));
    for (const color of COLORS) onClick(`practise-${color}`, () => this.#practise(color));
    for (const button of byId("review-tally").querySelectorAll("button[data-mark]")) {
      button.addEventListener("click", () => attempt(() => this.#visitNext(button)));
    }
    view.watchers.push(() => this.#show());
  }

  /** Judges the turns that are not yet judged, so it also goes on after a stop or a new move. */
  async start() {
    const { tree } = this.#view;
    const run = { tree };
    this.#run = run;
    /** @type {Set<TreeNode>} */
    const skipped = new Set();
    /** @type {TreeNode | null} The turn before the one that was judged last. */
    let earlier = null;
    /** @param {TreeNode} node */
    const isDue = (node) =>
      !skipped.has(node) && (!node.turn.review || (node === earlier && isOutdated(node)));
    const next = () => tree.mainLine().filter(isDue).pop();
    byId("review-skipped").replaceChildren();
    this.#show();
    try {
      for (let node = next(); node?.parent; node = next()) {
        const later = node.children[0]?.turn.review ?? undefined;
        const answer = await judge(tree, node.parent, node.turn.move, later).catch(fairPlayRefusal);
        if (this.#run !== run) return;
        earlier = node.parent;
        if (answer instanceof ApiError) {
          skipped.add(node);
          const count = t("Moves skipped: {count}.", { count: skipped.size });
          byId("review-skipped").replaceChildren(`${count} `, ...refusalInWords(answer));
        } else this.#view.setJudgement(node, answer);
      }
    } finally {
      if (this.#run === run) this.#stop();
    }
    // Opening a finished review again must not bring back a puzzle that was removed.
    if (earlier) await this.#ownPuzzles.keepUnasked();
  }

  #stop() {
    this.#run = null;
    this.#show();
  }

  /**
   * @param {Color} color
   * @param {Mark} [mark]
   */
  #marked(color, mark) {
    return this.#view.tree.mainLine().filter((node) => {
      const found = node.turn.review?.mark;
      return found && moverOf(node) === color && (!mark || mark === found);
    });
  }

  /** @param {Element} button of the tally */
  #countedBy(button) {
    const [color, mark] = ["data-color", "data-mark"].map((name) => button.getAttribute(name));
    return this.#marked(/** @type {Color} */ (color), /** @type {Mark} */ (mark));
  }

  /** @param {Element} button of the tally */
  async #visitNext(button) {
    const nodes = this.#countedBy(button);
    const next = nodes.find((node) => node.ply > this.#view.node.ply) ?? nodes[0];
    if (next) await this.#view.goTo(next);
  }

  /**
   * @param {Color} color
   * @param {TreeNode} [first]
   */
  #practise(color, first) {
    const marked = this.#marked(color);
    if (!first) return this.#practice.start(marked);
    // A judged turn may since have become a variation.
    return this.#practice.start(marked.includes(first) ? marked : [first], first);
  }

  #show() {
    const { tree, node } = this.#view;
    if (this.#run?.tree !== tree) this.#run = null;
    if (this.#tree !== tree) byId("review-skipped").replaceChildren();
    this.#tree = tree;
    const focused = document.activeElement;
    const line = tree.mainLine();
    const judged = line.filter(({ turn }) => turn.review).length;
    const isShown = judged > 0 || this.#run !== null;
    this.#showProgress(judged, line.length);
    for (const part of ["result", "note", "tally", "practise"])
      byId(`review-${part}`).hidden = !isShown;
    if (isShown) {
      this.#graph.draw([tree.root, ...line]);
      this.#graph.mark(node);
      this.#showNote(node);
      this.#showTally();
    }
    this.#ownPuzzles.show(this.#run !== null);
    // A button that went away would drop the keyboard's place on the page.
    if (!focused?.closest("#review [hidden], #review-note [hidden]")) return;
    const heirs = ["review-stop", "review-start", "review-graph"].map((id) => byId(id));
    heirs.find((heir) => !heir.closest("[hidden]"))?.focus({ preventScroll: true });
  }

  /**
   * @param {number} judged
   * @param {number} count
   */
  #showProgress(judged, count) {
    const isDone = count > 0 && judged === count;
    byId("review-start").hidden = this.#run !== null || isDone;
    setUsable("review-start", count > 0);
    byId("review-start-label").textContent = judged ? t("Review the rest") : t("Review the game");
    byId("review-running").hidden = this.#run === null;
    Object.assign(byId("review-progress", HTMLProgressElement), { max: count || 1, value: judged });
    const news = this.#run ? t("Reviewing the game…") : isDone ? t("The review is ready.") : "";
    if (byId("review-news").textContent !== news) byId("review-news").textContent = news;
  }

  /** @param {TreeNode} node */
  #showNote(node) {
    const { review } = node.turn;
    const standing = node.parent ? review?.after : node.children[0]?.turn.review?.before;
    // While the review runs, the same note must not be rebuilt under a finger.
    if (this.#noted?.node === node && this.#noted.standing === standing) return;
    this.#noted = { node, standing };
    byId("review-note").dataset.tone = review?.mark ?? "";
    byId("review-advice").hidden = !review?.mark;
    byId("review-retry").hidden = !review?.mark;
    const words = byId("review-words");
    if (review?.mark) {
      words.replaceChildren(make("strong", "", numbered(node)), ` ${verdictOf(review)}`);
      this.#showBetter(node);
    } else if (standing) {
      const figures = make("span", "muted", standingInFigures(standing));
      const sentence = `${standingInWords(standing, this.#view.board.drawing.sides)}. `;
      words.replaceChildren(capitalised(sentence), figures);
    } else words.replaceChildren(make("span", "muted", t("This move has not been reviewed yet.")));
  }

  /** @param {TreeNode} node */
  #showBetter({ parent, turn, ply }) {
    const better = turn.review?.better ?? [];
    const turns = better.map((advice) => ({ move: advice.move, san: sanOf(advice) }));
    const buttons = lineButtons(this.#view.board.drawing, turns, ply, (index) => {
      if (parent) attempt(() => this.#view.addLine(parent, turns, index));
    });
    byId("review-better").replaceChildren(...buttons);
    byId("review-better").scrollLeft = 0;
  }

  #showTally() {
    const { sides } = this.#view.board.drawing;
    const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
    for (const color of COLORS) {
      const accuracy = accuracyOf(this.#view.tree.mainLine().filter((n) => moverOf(n) === color));
      byId(`tally-${color}`).textContent = sides[color];
      byId(`accuracy-${color}`).textContent = accuracy === null ? "" : percent.format(accuracy);
      byId(`practise-${color}`).textContent = t("Practise as {side}", { side: sides[color] });
      setUsable(`practise-${color}`, this.#run === null && this.#marked(color).length > 0);
    }
    for (const button of byId("review-tally").querySelectorAll("button[data-mark]")) {
      const count = this.#countedBy(button).length;
      button.textContent = String(count);
      button.ariaDisabled = String(count === 0);
    }
  }
}
