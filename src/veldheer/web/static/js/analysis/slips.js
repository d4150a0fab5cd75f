/** The card that says where a game could not be read, and offers corrections. */

import { api } from "../api.js";
import { t } from "../i18n.js";
import { byId, make, makeButton, messageOf } from "../page.js";
import { unreadIn } from "./codes.js";
import { dropFaultOf } from "./notes.js";
import { onClick, setUsable, showProblem } from "./page.js";
import { pathTo, variationStart } from "./tree.js";

/**
 * @typedef {import("./tree.js").TreeNode} TreeNode
 * @typedef {import("./tree.js").Tree} Tree
 * @typedef {{node: TreeNode, index: number, code: string, isVariation: boolean}} Slip
 * @import { Advice, Replacement } from "#server"
 */

/**
 * Those of the main line first.
 * @param {Tree} tree
 * @returns {Slip[]}
 */
function slipsIn(tree) {
  const slips = [tree.root, ...tree.nodes()].flatMap((node) =>
    unreadIn(node.turn.comment).map((rest, index) => ({ ...rest, node, index })),
  );
  return slips.sort((one, other) => Number(one.isVariation) - Number(other.isVariation));
}

/**
 * @param {Slip} one
 * @param {Slip | undefined} other
 */
const isSame = (one, other) => one.node === other?.node && one.code === other.code;

/**
 * The tree as it is, without what a review adds to an export.
 * @param {Tree} tree
 */
function bare(tree) {
  const { game, fen, comment, turns } = tree.flat();
  const plain = turns.map(({ parent, move, comment, starting_comment, nags }) => ({
    parent,
    move,
    comment,
    starting_comment,
    nags,
  }));
  return { game, fen, comment, turns: plain };
}

/** @param {Tree} tree */
const fingerprint = (tree) => JSON.stringify(bare(tree));

export class Slips {
  /** @type {Tree | undefined} */
  #tree;
  /** @type {Slip[]} */
  #all = [];
  /** @type {Slip | undefined} */
  #slip;
  /** @type {Advice | undefined} */
  #advice;
  /** @type {{before: import("./tree.js").FlatTree, path: number[], after: string}[]} */
  #undos = [];
  #isBusy = false;
  #text = byId("slip-text", HTMLTextAreaElement);

  /** @param {import("./game_view.js").GameView} view */
  constructor(view) {
    this.view = view;
    view.watchers.push(() => this.#follow());
    view.onPlayed = (node) => {
      const slip = this.#slip;
      // At the start of a variation, a move may just as well be meant as another one.
      if (!slip || slip.isVariation || node.parent !== slip.node || node.children[0]) return;
      return this.#mend({ back: 0, moves: [node.turn.move] }).catch(showProblem);
    };
    onClick("slip-show", () => this.#slip && view.goTo(this.#slip.node));
    onClick("slip-next", () => this.#showNext());
    onClick("slip-retry", () => this.#ask());
    onClick("slip-read", () => this.#mend(this.#text.value));
    onClick("slip-discard", () => this.#mend(""));
    onClick("slip-undo", () => this.#undo());
    onClick("slip-played", () => {
      const change = this.#playedChange();
      return change && this.#mend(change);
    });
  }

  #follow() {
    const { tree, node, onTry } = this.view;
    const isNew = tree !== this.#tree;
    this.#tree = tree;
    if (isNew || !this.#canUndo()) this.#undos = [];
    this.#all = slipsIn(tree);
    const kept = this.#all.find((slip) => isSame(slip, this.#slip));
    const here = kept?.node === node ? kept : this.#all.find((slip) => slip.node === node);
    const slip = here ?? kept ?? this.#all[0];
    this.#select(slip);
    byId("slip").hidden = !!onTry || !(slip || this.#undos.length);
    byId("slip-open").hidden = !slip;
    byId("slip-title").textContent = slip ? t("Reading stopped here") : t("Nothing is left unread");
    byId("slip").classList.toggle("slip-mended", !slip);
    // It keeps its room, or the buttons that go through the moves would shift under a finger.
    byId("slip-show").hidden = !slip;
    setUsable("slip-show", !here);
    byId("slip-next").hidden = this.#all.length < 2;
    byId("slip-undo").hidden = !this.#undos.length;
    this.#offerPlayed();
    if (isNew && slip && !node.parent && !slip.isVariation && !variationStart(slip.node)) {
      // Once the board has finished going to the start.
      queueMicrotask(() => this.view.goTo(slip.node).catch(showProblem));
    }
  }

  /** @param {Slip | undefined} slip */
  #select(slip) {
    if (slip && isSame(slip, this.#slip)) {
      Object.assign(this.#slip ?? {}, slip);
      return;
    }
    this.#slip = slip;
    this.#ask();
  }

  #showNext() {
    const at = this.#all.findIndex((slip) => isSame(slip, this.#slip));
    const next = this.#all[(at + 1) % this.#all.length];
    this.#select(next);
    return next && this.view.goTo(next.node);
  }

  /** @param {Slip} slip */
  #place({ node, index }) {
    return { tree: bare(this.view.tree), path: pathTo(node), index };
  }

  async #ask() {
    const slip = this.#slip;
    this.#show(undefined, t("Looking for corrections…"));
    if (!slip) return;
    try {
      /** @type {Advice} */
      const advice = await api("POST", "/api/analysis/slip", this.#place(slip));
      if (slip === this.#slip) this.#show(advice, advice.cause);
    } catch (error) {
      if (slip !== this.#slip) return;
      this.#show(undefined, messageOf(error));
      byId("slip-retry").hidden = false;
    }
  }

  /**
   * @param {Advice | undefined} advice
   * @param {string} cause
   */
  #show(advice, cause) {
    this.#advice = advice;
    byId("slip-cause").textContent = cause;
    byId("slip-retry").hidden = true;
    byId("slip-help").hidden = !advice;
    this.#text.value = advice?.text ?? "";
    const buttons = (advice?.suggestions ?? []).map(({ change, label, outcome }) => {
      const words = [make("bdi", "", label), " ", make("small", "muted", outcome)];
      // The second half of a double click would land on the next slip's list.
      const choose = (/** @type {MouseEvent} */ event) =>
        event.detail < 2 && this.#mend(change).catch(showProblem);
      return makeButton("button", choose, ...words);
    });
    byId("slip-choices").replaceChildren(...buttons);
    this.#offerPlayed();
  }

  /** The move on the board as a correction, if it has just left the line to the slip. */
  #playedChange() {
    const { node } = this.view;
    if (node.children[0] || !this.#advice) return null;
    let at = this.#slip?.node ?? null;
    for (let back = 0; at && at !== node && back <= this.#advice.most_back; back++) {
      if (at === node.parent) return { back, moves: [node.turn.move] };
      at = at.parent;
    }
    return null;
  }

  #offerPlayed() {
    const button = byId("slip-played");
    button.hidden = !this.#playedChange();
    button.textContent = t("Read on with {move}", { move: this.view.node.turn.san });
  }

  /** @param {Omit<Replacement, "drop"> | Replacement | string} change */
  async #mend(change) {
    const { tree } = this.view;
    const slip = this.#slip;
    if (!slip || this.#isBusy) return;
    showProblem("");
    const sent = fingerprint(tree);
    this.#isBusy = true;
    const request = { ...this.#place(slip), change };
    const mended = await api("POST", "/api/analysis/mend", request).finally(() => {
      this.#isBusy = false;
    });
    if (tree !== this.view.tree) return;
    if (sent !== fingerprint(tree)) {
      throw new Error(t("The game has changed meanwhile. Choose the correction again."));
    }
    const [before, path] = [tree.flat(), pathTo(slip.node)];
    const known = new Set(slipsIn(tree).map(({ code }) => code));
    tree.adopt(mended.tree);
    dropFaultOf(this.view.shelf.game.number);
    this.#undos.push({ before, path, after: fingerprint(tree) });
    const next = slipsIn(tree).find(({ code }) => !known.has(code));
    await this.#goOn(next?.node ?? tree.nodeAt(mended.path));
  }

  /** Not once other work has been done, which it would take back too. */
  #canUndo() {
    const last = this.#undos.at(-1);
    return !!last && last.after === fingerprint(this.view.tree);
  }

  #undo() {
    const last = this.#canUndo() && this.#undos.pop();
    if (!last) return this.#follow();
    const { tree } = this.view;
    tree.adopt(last.before);
    return this.#goOn(tree.nodeAt(last.path));
  }

  /** @param {TreeNode} node */
  #goOn(node) {
    // The button that was pressed is about to go.
    if (byId("slip").contains(document.activeElement)) {
      byId("slip-title").focus({ preventScroll: true });
    }
    return this.view.edited(node);
  }
}
