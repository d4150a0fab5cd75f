/** The game on the board: where we are in its tree, and every change to it. */

import { ApiError, api, fetchPosition } from "../api.js";
import { createBoard } from "../board/board.js";
import { showStory } from "../board/story.js";
import { t } from "../i18n.js";
import { byId, make } from "../page.js";
import { Engine } from "./engine.js";
import { MARKS } from "./judgement.js";
import { MoveList, redrawMoves } from "./moves.js";
import { showNotes } from "./notes.js";
import { attempt, setUsable, showBoard } from "./page.js";
import { keepPlace } from "./studies/links.js";
import { fresh, stored } from "./studies/loading.js";
import { Shelf } from "./studies/shelf.js";
import { asRequest, follow, promote, remove, Tree, variationStart } from "./tree.js";

/**
 * @import { Board } from "../board/board.js"
 * @import { Loaded } from "./studies/loading.js"
 * @import { TreeNode } from "./tree.js"
 */

/**
 * The browser may have kept it while the page was in the other language.
 * @param {import("./tree.js").FlatTree} flat
 */
async function inOwnLetters(flat) {
  if (flat.language === document.documentElement.lang) return flat;
  const spelled = await api("POST", "/api/analysis/tree", asRequest(flat));
  const turns = flat.turns.map((turn, at) => ({ ...turn, san: spelled.turns[at].san }));
  return { ...flat, turns, language: spelled.language };
}

/**
 * @param {HTMLElement} element of a new board
 * @param {Drawing} drawing
 */
function place(element, { width, height }) {
  element.style.setProperty("--board-shape", String(width / height));
  byId("board-settings").replaceChildren(...element.querySelectorAll(".board-piece-set"));
  byId("board-place").replaceChildren(element);
}

export class GameView {
  // These three are set by `show`, which the page awaits before it offers anything else.
  tree = /** @type {Tree} */ (/** @type {unknown} */ (null));
  node = /** @type {TreeNode} */ (/** @type {unknown} */ (null));
  board = /** @type {Board} */ (/** @type {unknown} */ (null));
  isEditing = false;
  /** @type {(cell: string) => void} */
  onCell = () => {};
  onRedraw = () => {};
  /** @type {(() => void)[]} Called when the tree, or the place in it, has changed. */
  watchers = [];
  /** @type {(node: TreeNode) => unknown} Called after a turn was played on the board. */
  onPlayed = () => {};
  /**
   * While this is set, the board keeps its advice to itself, and a turn stays out of the tree.
   * @type {((move: string, position: Position) => unknown) | null}
   */
  onTry = null;
  shelf = new Shelf((id, number) => this.open(id, number));
  #engine = new Engine();
  #list = new MoveList(
    byId("tree"),
    (node) => attempt(() => this.goTo(node)),
    () => this.board.drawing,
  );
  /** @type {WeakMap<TreeNode, Position>} */
  #positions = new WeakMap();
  /** @type {TreeNode | null} What the board shows, which lags while a position is fetched. */
  #shown = null;
  /** @type {(() => TreeNode) | null} */
  #undo = null;
  #choices = 0;

  constructor() {
    this.shelf.onPlaced = () => keepPlace(this);
  }

  /**
   * A board without moves.
   * @param {string} game
   * @param {string | null} fen
   */
  begin(game, fen) {
    return this.show(api("POST", "/api/analysis/tree", { game, fen }).then(fresh));
  }

  /**
   * A game of a study.
   * @param {string} id
   * @param {number | null} number
   * @param {number} [turnIndex]
   */
  open(id, number, turnIndex) {
    return this.show(stored(this.shelf.outbox, id, number), turnIndex);
  }

  /** Takes up what another tab or device has made of this study, if nothing here is unsaved. */
  async catchUp() {
    const { game, outbox } = this.shelf;
    const [{ change }, choice] = [game, this.#choices];
    const isQuiet = () => !(outbox.has(game) || this.isEditing || this.onTry);
    if (game.number === null || !isQuiet()) return;
    /** @type {Loaded | null} */
    let loaded = null;
    try {
      loaded = await stored(outbox, game.study.id, game.number);
    } catch (error) {
      // Out of reach, there is nothing to learn.
      if (!(error instanceof ApiError && error.status === 404)) return;
    }
    if (!isQuiet() || change !== game.change || choice !== this.#choices) return;
    if (loaded?.game.number !== game.number) this.shelf.noteDeleted();
    else if (loaded.game.revision === game.revision) this.shelf.refresh(loaded);
    else {
      await this.show(loaded, this.tree.nodes().indexOf(this.node));
      this.shelf.tell(t("This game was changed elsewhere. You see its newest version."));
    }
  }

  /**
   * Of several that are on their way, the one that was asked for last is shown.
   * @param {Loaded | Promise<Loaded>} loading
   * @param {number} [turnIndex] where to stand, if not at the start
   */
  async show(loading, turnIndex = -1) {
    const choice = ++this.#choices;
    const loaded = await loading;
    const flat = await inOwnLetters(loaded.game.flat);
    const element = flat.game === this.tree?.about.game ? null : make("div");
    const board = element ? await this.#newBoard(element, flat.game) : this.board;
    if (choice !== this.#choices) return;
    if (element) place(element, board.drawing);
    if (this.tree && loaded.game.study.id !== this.shelf.game.study.id) {
      showNotes([]);
      showBoard();
    }
    this.board = board;
    this.tree = new Tree(flat);
    this.#shown = this.#undo = null;
    this.shelf.put(loaded, board.drawing.name);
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
      onStory: (told) => showStory(byId("story"), told),
      onRedraw: () => {
        redrawMoves(this.board.drawing);
        this.onRedraw();
      },
    });
  }

  /** @param {TreeNode} node */
  async positionOf(node) {
    const position = this.#positions.get(node) ?? (await fetchPosition(this.tree.lineTo(node)));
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
    keepPlace(this);
    for (const watcher of this.watchers) watcher();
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
    const position = await fetchPosition(line);
    if (tree !== this.tree) return;
    if (this.onTry) {
      if (parent !== this.node) return;
      this.#shown = null;
      this.board.show(position, { line });
      await this.onTry(position.last_turn ?? move, position);
      return;
    }
    const san = position.last_san ?? move;
    const known = parent.children.length;
    const node = follow(parent, position.last_turn ?? move, san);
    this.#positions.set(node, position);
    await (parent.children.length > known ? this.edited(node) : this.goTo(node));
    await this.onPlayed(node);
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
    return this.edited(nodes[index] ?? node);
  }

  /**
   * @param {TreeNode} node
   * @param {import("#server").Judgement} judgement
   */
  setJudgement(node, judgement) {
    node.turn.review = judgement;
    this.shelf.update(this.tree.flat());
    this.#list.redrawSigns(node);
    if (node === this.#shown && !this.board.pendingSteps.length) this.#showRemark();
    for (const watcher of this.watchers) watcher();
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
    return this.edited(this.node);
  }

  delete() {
    const { node } = this;
    if (!node.parent) return;
    const putBack = remove(node);
    return this.edited(node.parent, () => {
      putBack();
      return node;
    });
  }

  undelete() {
    return this.#undo && this.edited(this.#undo());
  }

  /** Call after a comment was changed in place. */
  commented() {
    this.shelf.update(this.tree.flat());
    this.#list.draw(this.tree.root);
    this.#list.mark(this.node);
  }

  flip() {
    const isWhite = this.board.orientation === "white";
    this.board.setOrientation(isWhite ? "black" : "white");
    keepPlace(this);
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
   * Call after the tree was changed in place.
   * @param {TreeNode} node where to stand afterwards
   * @param {(() => TreeNode) | null} undo
   */
  edited(node, undo = null) {
    this.#undo = undo;
    this.shelf.update(this.tree.flat());
    this.#list.draw(this.tree.root);
    return this.goTo(node);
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
    byId("remarks").scrollTop = 0;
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
