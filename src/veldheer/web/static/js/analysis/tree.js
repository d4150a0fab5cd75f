/** A game's moves and variations. Nothing here recurses, as a tree can be very deep. */

import { unreadIn } from "./codes.js";
import { MARKS } from "./judgement.js";

/**
 * @import { Judgement, SpelledTree, SpelledTurn } from "#server"
 * @typedef {Omit<SpelledTurn, "parent"> & {review?: Judgement}} Turn
 * @typedef {Omit<SpelledTree, "turns"> & {number?: number, turns: (Turn & SpelledTurn)[]}} FlatTree
 * @typedef {{turn: Turn, parent: TreeNode | null, children: TreeNode[], ply: number}} TreeNode
 *   `ply` counts the turns before this one since move 1.
 */

// From ! to ?!.
const LAST_JUDGING_NAG = 6;

/**
 * @param {string} move
 * @param {string} san
 * @returns {Turn}
 */
function plainTurn(move, san) {
  return { move, san, comment: "", starting_comment: "", nags: [] };
}

/**
 * @param {TreeNode} parent
 * @param {Turn} turn
 */
function attach(parent, turn) {
  /** @type {TreeNode} */
  const node = { turn, parent, children: [], ply: parent.ply + 1 };
  parent.children.push(node);
  return node;
}

export class Tree {
  /** @param {FlatTree} flat */
  constructor(flat) {
    const { turns, comment, ...about } = flat;
    this.about = about;
    /** @type {TreeNode} */
    this.root = {
      turn: { ...plainTurn("", ""), comment },
      parent: null,
      children: [],
      ply: flat.first_ply - 1,
    };
    /** @type {TreeNode[]} */
    const nodes = [];
    for (const { parent, ...turn } of turns) {
      nodes.push(attach(nodes[parent] ?? this.root, turn));
    }
  }

  /**
   * Takes another version's turns. One that both have stays the same node, with its review.
   * @param {FlatTree} flat
   */
  adopt({ comment, turns }) {
    const old = new Map([this.root, ...this.nodes()].map((node) => [node, node.children]));
    for (const node of old.keys()) node.children = [];
    this.root.turn.comment = comment;
    /** @type {TreeNode[]} */
    const nodes = [];
    for (const { parent, ...turn } of turns) {
      const above = nodes[parent] ?? this.root;
      const known = old.get(above) ?? [];
      const at = known.findIndex((node) => node.turn.move === turn.move);
      const [same] = at < 0 ? [] : known.splice(at, 1);
      if (same) {
        same.turn = { ...same.turn, ...turn };
        above.children.push(same);
      }
      nodes.push(same ?? attach(above, turn));
    }
  }

  /** @param {number[]} path see `pathTo` */
  nodeAt(path) {
    return path.reduce((node, rank) => node.children[rank] ?? node, this.root);
  }

  /** All but the root, depth first: the order that the server uses too. */
  nodes() {
    const nodes = [];
    const waiting = [...this.root.children].reverse();
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      nodes.push(node);
      waiting.push(...[...node.children].reverse());
    }
    return nodes;
  }

  /** Without the root. */
  mainLine() {
    const nodes = [];
    for (let node = this.root.children[0]; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  /** @returns {FlatTree} */
  flat() {
    const nodes = this.nodes();
    const indexes = new Map(nodes.map((node, index) => [node, index]));
    const turns = nodes.map((node) => ({
      ...node.turn,
      parent: indexes.get(node.parent ?? this.root) ?? -1,
    }));
    return { ...this.about, comment: this.root.turn.comment, turns };
  }

  /**
   * What leads to a node, as the server wants it.
   * @param {TreeNode} node
   */
  lineTo(node) {
    const moves = [];
    for (let at = node; at.parent; at = at.parent) moves.push(at.turn.move);
    const { game, fen } = this.about;
    return { game, fen, moves: moves.reverse(), steps: [] };
  }
}

/**
 * A turn's own glyphs, and the review's mark unless one of those judges the turn already.
 * @param {Turn} turn
 */
function nagsOf({ nags, review }) {
  const isJudged = nags.some((nag) => nag >= 1 && nag <= LAST_JUDGING_NAG);
  return review?.mark && !isJudged ? [MARKS[review.mark].nag, ...nags] : nags;
}

/**
 * A tree with its review, and without what the server works out for itself.
 * @param {FlatTree} flat
 */
export function asReviewed({ game, fen, tags, comment, turns }) {
  const bare = turns.map((turn) => ({
    parent: turn.parent,
    move: turn.move,
    comment: turn.comment || undefined,
    starting_comment: turn.starting_comment || undefined,
    nags: turn.nags.length ? turn.nags : undefined,
    review: turn.review ?? undefined,
  }));
  return { game, fen, tags, comment, turns: bare };
}

/**
 * The same, with only the marks of its review.
 * @param {FlatTree} flat
 */
export function asRequest(flat) {
  const turns = flat.turns.map((turn) => ({ ...turn, nags: nagsOf(turn), review: undefined }));
  return asReviewed({ ...flat, turns });
}

/**
 * The node after this turn: the one that is there, or else a new last variation.
 * @param {TreeNode} parent
 * @param {string} move
 * @param {string} san
 */
export function follow(parent, move, san) {
  const known = parent.children.find((child) => child.turn.move === move);
  return known ?? attach(parent, plainTurn(move, san));
}

/**
 * For each turn that leads to the node, its place among the variations.
 * @param {TreeNode} node
 */
export function pathTo(node) {
  const path = [];
  for (let at = node; at.parent; at = at.parent) path.push(at.parent.children.indexOf(at));
  return path.reverse();
}

/** @param {TreeNode} node */
export function endOf(node) {
  let end = node;
  while (end.children[0]) end = end.children[0];
  return end;
}

/**
 * The first turn of the variation that holds this node; null on the main line.
 * @param {TreeNode} node
 */
export function variationStart(node) {
  for (let at = node; at.parent; at = at.parent) {
    if (at.parent.children[0] !== at) return at;
  }
  return null;
}

/**
 * Takes a node out, with all that follows. Returns a function that puts it back.
 * The main line's unread rest stays: the moves may be going because the slip is among them.
 * @param {TreeNode} node
 */
export function remove(node) {
  const { parent } = node;
  if (!parent) return () => {};
  const line = [];
  if (!variationStart(node)) {
    for (let at = parent.children[0]; at; at = at.children[0]) line.push(at);
  }
  const rests = line.flatMap(({ turn }) => unreadIn(turn.comment));
  const kept = rests.map(({ code, isVariation }) => (isVariation ? "" : ` ${code}`));
  const place = parent.children.indexOf(node);
  parent.children.splice(place, 1);
  parent.turn.comment += kept.join("");
  return () => {
    parent.children.splice(place, 0, node);
    for (const code of kept) parent.turn.comment = parent.turn.comment.replace(code, "");
  };
}

/**
 * Lets the node's variation take the place of the line that it leaves.
 * @param {TreeNode} node
 */
export function promote(node) {
  const start = variationStart(node);
  if (!start) return;
  remove(start);
  start.parent?.children.unshift(start);
}

/**
 * Another turn from the same position.
 * @param {TreeNode} node
 * @param {number} offset
 */
export function sibling(node, offset) {
  const siblings = node.parent?.children ?? [];
  return siblings[siblings.indexOf(node) + offset];
}
