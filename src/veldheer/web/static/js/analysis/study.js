/** The game on the board: where we are in its tree, and every change to it. */

import { api } from "../api.js";
import { createBoard } from "../board/board.js";
import { byId } from "../page.js";
import { Engine } from "./engine.js";
import { MARKS } from "./judgement.js";
import { MoveList } from "./moves.js";
import { attempt, make, setUsable } from "./page.js";
import { Shelf } from "./shelf.js";
import { keep, recall } from "./storage.js";
import { asRequest, follow, promote, remove, Tree, variationStart } from "./tree.js";

/**
 * @typedef {import("../board/board.js").Board} Board
 * @typedef {import("../types.js").Position} Position
 * @typedef {import("./tree.js").TreeNode} TreeNode
 */

export class Study {
  // These three are set by `choose`, which the page awaits before it offers anything else.
  tree = /** @type {Tree} */ (/** @type {unknown} */ (null));
  node = /** @type {TreeNode} */ (/** @type {unknown} */ (null));
  board = /** @type {Board} */ (/** @type {unknown} */ (null));
  isEditing = false;
  /** @type {(cell: string) => void} */
  onCell = () => {};
  onRedraw = () => {};
  /** Called when the tree, or the place in it, has changed. */
  onChange = () => {};
  /**
   * While this is set, the board keeps its advice to itself, and a turn stays out of the tree.
   * @type {((move: string, position: Position) => unknown) | null}
   */
  onTry = null;
  shelf = new Shelf((index) => attempt(() => this.choose(index)));
  #engine = new Engine();
  #list = new MoveList(byId("tree"), (node) => attempt(() => this.goTo(node)));
  /** @type {WeakMap<TreeNode, Position>} */
  #positions = new WeakMap();
  /** @type {TreeNode | null} What the board shows, which lags while a position is fetched. */
  #shown = null;
  /** @type {(() => TreeNode) | null} */
  #undo = null;
  #choices = 0;

  /** Goes on where this tab was. Returns false if there was nothing. */
  async resume() {
    const place = recall("place");
    if (!this.shelf.games[this.shelf.index]) return false;
    await this.choose(this.shelf.index, place?.index);
    if (place) await this.board.setOrientation(place.orientation);
    this.#keepPlace();
    return true;
  }

  /**
   * A board without moves.
   * @param {string} game
   * @param {string | null} fen
   */
  async begin(game, fen) {
    const flat = await api("POST", "/api/analysis/tree", { game, fen });
    await this.choose(this.shelf.add(flat));
  }

  /**
   * @param {number} index on the shelf
   * @param {number} [turnIndex] where to stand, if not at the start
   */
  async choose(index, turnIndex = -1) {
    const choice = ++this.#choices;
    let flat = this.shelf.games[index];
    if (!flat) return;
    if (flat.language !== document.documentElement.lang) {
      const spelled = await api("POST", "/api/analysis/tree", asRequest(flat));
      const turns = flat.turns.map((turn, at) => ({ ...turn, san: spelled.turns[at].san }));
      flat = { ...flat, turns, language: spelled.language };
    }
    const element = flat.game === this.tree?.about.game ? null : make("div");
    const board = element ? await this.#newBoard(element, flat.game) : this.board;
    if (choice !== this.#choices) return;
    if (element) byId("board-place").replaceChildren(element);
    this.board = board;
    this.tree = new Tree(flat);
    this.#shown = this.#undo = null;
    this.shelf.choose(index, flat);
    const caption = make("bdi", "muted", this.shelf.caption(board.drawing.name));
    byId("game-name").replaceChildren(board.drawing.name, " ", caption);
    this.#list.draw(this.tree.root);
    await this.goTo(this.tree.nodes()[turnIndex] ?? this.tree.root);
  }

  /**
   * @param {HTMLElement} element
   * @param {string} game
   */
  #newBoard(element, game) {
    return createBoard(element, {
      game,
      orientation: "white",
      onTurn: (move) => this.#play(move),
      onCell: (cell) => this.onCell(cell),
      onRedraw: () => this.onRedraw(),
    });
  }

  /** @param {TreeNode} node */
  async positionOf(node) {
    /** @type {Position} */
    const position =
      this.#positions.get(node) ?? (await api("POST", "/api/position", this.tree.lineTo(node)));
    this.#positions.set(node, position);
    return position;
  }

  /**
   * @param {TreeNode} node
   * @param {{movable?: boolean}} [options]
   */
  async goTo(node, { movable = true } = {}) {
    this.node = node;
    this.#showControls();
    this.#keepPlace();
    this.onChange();
    this.#engine.consider(null);
    const line = this.tree.lineTo(node);
    const position = await this.positionOf(node);
    if (node !== this.node || this.isEditing) return;
    const old = this.#shown;
    const animate = !!old && (node.parent === old || old.parent === node);
    this.#shown = node;
    this.board.show(position, { line, movable: movable && !position.ending, animate });
    this.#showPosition(position);
    this.#showRemark();
    if (position.ending || this.onTry) return;
    this.#engine.consider({
      line,
      ply: node.ply + 1,
      board: this.board,
      play: (turns) => attempt(() => this.addLine(node, turns)),
    });
  }

  /** @param {string} move */
  async #play(move) {
    const { tree } = this;
    const parent = this.#shown;
    if (!parent) return;
    const line = tree.lineTo(parent);
    line.moves.push(move);
    /** @type {Position} */
    const position = await api("POST", "/api/position", line);
    if (tree !== this.tree) return;
    if (this.onTry) {
      if (parent !== this.node) return;
      this.#shown = null;
      this.board.show(position, { line });
      await this.onTry(position.last_turn ?? move, position);
      return;
    }
    const san = position.last_san ?? move;
    const node = follow(parent, position.last_turn ?? move, san);
    this.#positions.set(node, position);
    await this.#changed(node);
  }

  /**
   * @param {TreeNode} start
   * @param {{move: string, san: string}[]} turns
   * @param {number} [index] of the turn after which to stand
   */
  addLine(start, turns, index = turns.length - 1) {
    let node = start;
    const nodes = turns.map(({ move, san }) => {
      node = follow(node, move, san);
      return node;
    });
    return this.#changed(nodes[index] ?? node);
  }

  /**
   * @param {TreeNode} node
   * @param {import("./judgement.js").Judgement} judgement
   */
  setJudgement(node, judgement) {
    node.turn.review = judgement;
    this.shelf.update(this.tree.flat());
    this.#list.redrawSigns(node);
    if (node === this.#shown && !this.board.pendingSteps.length) this.#showRemark();
    this.onChange();
  }

  /** On a marked turn: its sign, and an arrow for the turn that was better. */
  #showRemark() {
    const review = this.#shown?.turn.review;
    if (!review?.mark || this.onTry || this.isEditing) return;
    const badge = { sign: MARKS[review.mark].sign, tone: review.mark };
    this.board.showRemark({ steps: review.better_steps, tone: "good", badge });
  }

  promote() {
    promote(this.node);
    return this.#changed(this.node);
  }

  delete() {
    const { node } = this;
    if (!node.parent) return;
    const putBack = remove(node);
    return this.#changed(node.parent, () => {
      putBack();
      return node;
    });
  }

  undelete() {
    return this.#undo && this.#changed(this.#undo());
  }

  /** @param {string} text */
  setComment(text) {
    this.node.turn.comment = text;
    this.shelf.update(this.tree.flat());
    this.#list.draw(this.tree.root);
    this.#list.mark(this.node);
  }

  flip() {
    const isWhite = this.board.orientation === "white";
    this.board.setOrientation(isWhite ? "black" : "white");
    this.#keepPlace();
  }

  /** @param {boolean} isEditing */
  setEditing(isEditing) {
    this.isEditing = isEditing;
    this.#engine.consider(null);
    this.board.setEditing(isEditing);
    this.board.say("");
  }

  /** The position on the board, for setting up to start from. */
  arrangement() {
    const position = this.#shown && this.#positions.get(this.#shown);
    if (!position?.fen) return null;
    const { fen, pieces, reserves, turn } = position;
    return { fen, pieces, reserves, turn };
  }

  /**
   * @param {TreeNode} node where to stand afterwards
   * @param {(() => TreeNode) | null} undo
   */
  #changed(node, undo = null) {
    this.#undo = undo;
    this.shelf.update(this.tree.flat());
    this.#list.draw(this.tree.root);
    return this.goTo(node);
  }

  #keepPlace() {
    const index = this.tree.nodes().indexOf(this.node);
    keep("place", { index, orientation: this.board.orientation });
  }

  #showControls() {
    const { node } = this;
    const hadFocus = document.activeElement;
    for (const id of ["to-start", "back"]) setUsable(id, !!node.parent);
    for (const id of ["forward", "to-end"]) setUsable(id, !!node.children[0]);
    byId("promote").hidden = !variationStart(node);
    byId("delete").hidden = !node.parent;
    byId("undelete").hidden = !this.#undo;
    if (hadFocus?.matches("button[hidden]")) {
      byId("tree").focus({ preventScroll: true });
    }
    byId("copied").textContent = "";
    byId("comment", HTMLTextAreaElement).value = node.turn.comment;
    this.#list.mark(node);
  }

  /** @param {Position} position */
  #showPosition({ fen, sfen, ending }) {
    const { game } = this.tree.about;
    const query = new URLSearchParams({ game, fen: fen ?? "" });
    byId("play-on", HTMLAnchorElement).href = `/?${query}`;
    setUsable("play-on", !ending);
    byId("fen", HTMLTextAreaElement).value = fen ?? "";
    byId("sfen", HTMLTextAreaElement).value = sfen ?? "";
    byId("sfen-field").hidden = byId("copy-sfen").hidden = !sfen;
    byId("ending").textContent = ending?.text ?? "";
  }
}
