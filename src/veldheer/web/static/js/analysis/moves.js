/** Shows a tree as lines of moves, with variations indented under the move they replace. */

import { moveCode } from "../board/notation.js";
import { t } from "../i18n.js";
import { byId, make, makeButton } from "../page.js";
import { unreadIn, wordsOf } from "./codes.js";
import { badge, MARKS } from "./judgement.js";

/** @typedef {import("./tree.js").TreeNode} TreeNode */

// Deeper variations would leave no room for their moves.
const MOST_INDENTS = 5;
const LONGEST_REST = 120;

/** @type {[number[], string, string][]} Other NAGs are not shown, but stay in the export. */
const GLYPHS = [
  [[1], "!", t("good move")],
  [[2], "?", t("mistake")],
  [[3], "!!", t("brilliant move")],
  [[4, 9], "??", t("blunder")],
  [[5], "!?", t("interesting move")],
  [[6], "?!", t("doubtful move")],
  [[7, 8], " □", t("only move")],
  [[10, 11, 12], " =", t("equal chances")],
  [[13], " ∞", t("unclear position")],
  [[14], " +=", t("White is a little better")],
  [[15], " =+", t("Black is a little better")],
  [[16], " ±", t("White is better")],
  [[17], " ∓", t("Black is better")],
  [[18, 20], " +−", t("White is winning")],
  [[19, 21], " −+", t("Black is winning")],
  [[22, 23], " ⊙", t("zugzwang")],
  [[24, 25, 26, 27, 28, 29], " ○", t("more space")],
  [[30, 31, 32, 33, 34, 35], " ⟳", t("a lead in development")],
  [[36, 37, 38, 39], " ↑", t("with the initiative")],
  [[40, 41], " →", t("with an attack")],
  [[44, 45, 46, 47], " =/∞", t("with compensation")],
  [[130, 131, 132, 133, 134, 135], " ⇆", t("with counterplay")],
  [[136, 137, 138, 139], " ⊕", t("time trouble")],
  [[140], " ∆", t("with this idea")],
  [[142], " ⌓", t("this is better")],
  [[146], " N", t("novelty")],
];

/**
 * @param {Drawing} drawing
 * @param {string} san
 * @param {number} ply
 * @param {boolean} startsLine
 * @param {() => void} onClick
 */
function moveButton(drawing, san, ply, startsLine, onClick) {
  const number = make("span", "muted", `${Math.floor(ply / 2) + 1}${ply % 2 ? "…" : "."} `);
  const color = ply % 2 ? "black" : "white";
  const parts = [ply % 2 === 0 || startsLine ? number : "", moveCode(drawing, san, color)];
  const button = makeButton("analysis-move", onClick, ...parts);
  button.dataset.mover = color;
  return button;
}

/**
 * After the board was turned or got other pieces, every written move follows it.
 * @param {Drawing} drawing
 */
export function redrawMoves(drawing) {
  for (const color of /** @type {const} */ (["white", "black"])) {
    for (const old of document.querySelectorAll(`[data-mover="${color}"] > .move-code`)) {
      old.replaceWith(moveCode(drawing, old.getAttribute("data-san") ?? "", color));
    }
  }
}

/**
 * A line that the computer advises. A click gives the focus to the tree, where the line goes.
 * @param {Drawing} drawing
 * @param {{san: string}[]} turns
 * @param {number} ply of the first
 * @param {(index: number) => void} onChoose
 */
export function lineButtons(drawing, turns, ply, onChoose) {
  return turns.map(({ san }, index) =>
    moveButton(drawing, san, ply + index, index === 0, () => {
      byId("tree").focus({ preventScroll: true });
      onChoose(index);
    }),
  );
}

/** @param {number[]} nags */
function glyphs(nags) {
  return GLYPHS.filter(([numbers]) => nags.some((nag) => numbers.includes(nag))).map(
    ([, sign, title]) => Object.assign(make("abbr", "analysis-nag", sign), { title }),
  );
}

/** @param {import("./tree.js").Turn} turn */
function signsOf({ nags, review }) {
  if (!review?.mark) return glyphs(nags);
  const { nag, verdict } = MARKS[review.mark];
  const shown = Object.assign(badge(review.mark), { title: verdict, role: "img" });
  shown.ariaLabel = verdict;
  return [...glyphs(nags.filter((own) => own !== nag)), shown];
}

/**
 * Returns whether there was anything to show.
 * @param {HTMLElement} row
 * @param {string} comment
 */
function addComment(row, comment) {
  const text = wordsOf(comment);
  if (text) row.append(make("bdi", "analysis-comment", text));
  return text !== "";
}

export class MoveList {
  /** @type {Map<TreeNode, HTMLElement>} */
  #buttons = new Map();
  /** @type {HTMLElement | undefined} */
  #marked;

  /**
   * @param {HTMLElement} element
   * @param {(node: TreeNode) => void} onChoose
   * @param {() => Drawing} drawing of the board as it is now
   */
  constructor(element, onChoose, drawing) {
    this.drawing = drawing;
    this.element = element;
    this.onChoose = onChoose;
    new ResizeObserver(() => this.#scrollToMarked()).observe(element);
  }

  /** @param {TreeNode} root */
  draw(root) {
    const rows = document.createDocumentFragment();
    const opening = make("div", "analysis-line");
    if (this.#addRemarks(opening, root)) rows.append(opening);
    this.#buttons.clear();
    const waiting = root.children.slice(0, 1).map((node) => ({ node, depth: 0 }));
    for (let line = waiting.pop(); line; line = waiting.pop()) {
      const { row, last, variations } = this.#row(line.node, line.depth);
      rows.append(row);
      const next = last.children[0];
      if (next) waiting.push({ node: next, depth: line.depth });
      for (const node of variations.reverse()) {
        waiting.push({ node, depth: line.depth + 1 });
      }
    }
    if (!root.children.length && !unreadIn(root.turn.comment).length) {
      const invitation = t("Move a piece to begin. You play both sides.");
      rows.append(make("p", "muted", invitation));
    }
    this.#keepingFocus(() => this.element.replaceChildren(rows));
  }

  /**
   * A line as far as the first move that has variations.
   * @param {TreeNode} first
   * @param {number} depth
   */
  #row(first, depth) {
    const row = make("div", "analysis-line");
    row.classList.toggle("analysis-variation", depth > 0);
    row.style.setProperty("--depth", String(Math.min(depth, MOST_INDENTS)));
    let last = first;
    let startsLine = true;
    while (true) {
      if (addComment(row, last.turn.starting_comment)) startsLine = true;
      row.append(this.#button(last, startsLine));
      startsLine = this.#addRemarks(row, last);
      const siblings = last.parent?.children ?? [];
      const variations = siblings[0] === last ? siblings.slice(1) : [];
      const next = last.children[0];
      if (variations.length || !next) return { row, last, variations };
      last = next;
    }
  }

  /**
   * A node's comment, and the moves that could not be read there. Returns whether it has any.
   * @param {HTMLElement} row
   * @param {TreeNode} node
   */
  #addRemarks(row, node) {
    const hasComment = addComment(row, node.turn.comment);
    const rests = unreadIn(node.turn.comment);
    for (const { moves, isVariation } of rests) {
      const text = moves.length > LONGEST_REST ? `${moves.slice(0, LONGEST_REST)}…` : moves;
      const shown = isVariation ? `(${text})` : text;
      const label = t("Unread: {moves}", { moves: shown });
      const button = makeButton("analysis-move slip-rest", () => this.onChoose(node), label);
      button.tabIndex = -1;
      row.append(button);
    }
    return hasComment || rests.length > 0;
  }

  /**
   * @param {TreeNode} node
   * @param {boolean} startsLine
   */
  #button(node, startsLine) {
    const button = moveButton(this.drawing(), node.turn.san, node.ply, startsLine, () =>
      this.onChoose(node),
    );
    button.append(...signsOf(node.turn));
    // The list is one stop for Tab; the arrow keys go through it.
    button.tabIndex = -1;
    this.#buttons.set(node, button);
    return button;
  }

  /**
   * Leaves the other moves alone, as one of them may be under a finger.
   * @param {TreeNode} node
   */
  redrawSigns(node) {
    const button = this.#buttons.get(node);
    for (const old of button?.querySelectorAll(".analysis-nag, .review-badge") ?? []) old.remove();
    button?.append(...signsOf(node.turn));
  }

  /** @param {TreeNode} node */
  mark(node) {
    this.#marked?.removeAttribute("aria-current");
    const marked = this.#buttons.get(node);
    this.#marked = marked;
    marked?.setAttribute("aria-current", "true");
    this.#scrollToMarked();
    this.#keepingFocus(() => {});
  }

  #scrollToMarked() {
    const marked = this.#marked;
    // scrollIntoView would also move the page, and take the board away on a phone.
    const [top, height] = [marked?.offsetTop ?? 0, marked?.offsetHeight || 1];
    const rowsAbove = Math.floor(this.element.clientHeight / height / 2);
    this.element.scrollTop = top - rowsAbove * height;
  }

  /** @param {() => void} change */
  #keepingFocus(change) {
    const hadFocus = this.element.contains(document.activeElement);
    change();
    const target = this.#marked?.isConnected ? this.#marked : this.element;
    if (hadFocus) target.focus({ preventScroll: true });
  }
}
