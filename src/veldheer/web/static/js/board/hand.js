/** The player's hand: turns clicks and drags into a choice among the steps on offer. */

/** @import { Spot } from "./dom.js" */
/** @import { Held } from "./steps.js" */
/** @import { View } from "./view.js" */
import { isSameHeld, isSameKind, isTurning, stepsTo, stepsWith } from "./steps.js";
import { pickedUp } from "./words.js";

/**
 * @typedef {object} Table
 * @property {() => Position} position
 * @property {() => Step[]} steps
 * @property {() => boolean} isFlipped
 * @property {() => void} changed
 * @property {(step: Step, isDropped: boolean) => void} make
 * @property {(attempt: string) => void} refuse
 */

export class Hand {
  /** @type {Held | null} */
  held = null;
  #view;
  #table;

  /**
   * @param {View} view
   * @param {Table} table
   */
  constructor(view, table) {
    this.#view = view;
    this.#table = table;
  }

  get #drawing() {
    return this.#view.surface.drawing;
  }

  /** @param {Held | null} held */
  #stepsWith(held) {
    return stepsWith(this.#drawing, this.#table.steps(), held);
  }

  /** @param {Held} held */
  #holds(held) {
    return isSameHeld(held, this.held);
  }

  /** @param {Held} held */
  #symbolOf(held) {
    return held.symbol ?? this.#table.position().pieces[held.cell];
  }

  /** @param {string | undefined} cell */
  #turnings(cell) {
    return this.#table.steps().filter((step) => isTurning(step) && step.cell === cell);
  }

  /**
   * A piece without moves can be lifted too, so that the player hears why it cannot go.
   * @param {Held} held
   */
  canLift(held) {
    if (this.#stepsWith(held).length) return true;
    const { has_drops, pieces } = this.#drawing;
    return (
      (has_drops || Boolean(held.cell)) &&
      pieces[this.#symbolOf(held) ?? ""]?.color === this.#table.position().turn &&
      this.#table.steps().some((step) => has_drops || step.action === "move")
    );
  }

  /** Lets go of everything, then takes up what the player has no choice about. */
  reset() {
    this.empty();
    const steps = this.#table.steps();
    const [first] = steps;
    if (!first || this.#drawing.has_drops) return;
    if (steps.every((step) => step.action === "release" && step.cell === first.cell)) {
      this.#offer(steps);
    } else if (steps.every((step) => step.action === "place")) {
      const { waiting, reserves, turn } = this.#table.position();
      const symbol = waiting[turn] ?? reserves[turn][0];
      if (symbol && this.#stepsWith({ symbol }).length === steps.length) this.held = { symbol };
    }
  }

  empty() {
    this.held = null;
    this.#view.chooser.close();
    this.#view.surface.pieces.letGo();
  }

  /** @param {Step[]} steps */
  #offer(steps) {
    const { pieces } = this.#table.position();
    const standing = pieces[steps[0]?.from ?? steps[0]?.cell ?? ""];
    this.#view.chooser.open(this.#drawing, steps, {
      isFlipped: this.#table.isFlipped(),
      standing,
      occupied: Object.keys(pieces),
    });
  }

  /** @param {Held} held */
  #lift(held) {
    this.empty();
    this.held = held;
    this.#view.bar.announce(pickedUp(this.#drawing, this.#symbolOf(held), this.#stepsWith(held)));
    this.#table.changed();
  }

  /** @param {Held} held */
  press(held) {
    const isDestination = held.cell && stepsTo(this.#stepsWith(this.held), held.cell).length;
    if (isDestination || this.#holds(held) || !this.canLift(held)) return false;
    this.#lift(held);
    return true;
  }

  /**
   * @param {Held} target
   * @param {boolean} isByKey
   */
  click(target, isByKey) {
    const { chooser, surface } = this.#view;
    const gifts = this.#table.steps().filter((step) => step.action === "give");
    const gift = gifts.find((step) => isSameKind(this.#drawing, step.symbol, target.symbol));
    if (gift) return this.#table.make(gift, false);
    const chosen = chooser.steps[0]?.cell;
    // The second half of a double tap must not close what the first has opened.
    if (chosen && chosen === target.cell) return chooser.focus();
    if (target.symbol && (this.press(target) || isByKey))
      return isByKey ? surface.focus() : undefined;
    if (this.press(target)) return;

    const turnings = this.#turnings(target.cell);
    if (turnings.length) {
      this.empty();
      this.#offer(turnings);
    } else if (this.held && target.cell && !chosen && !this.#holds(target)) {
      return this.#putDown(this.held, target.cell, false);
    } else {
      this.reset();
    }
    this.#table.changed();
    if (isByKey) chooser.focus();
  }

  /**
   * @param {Held} held
   * @param {string} cell
   * @param {boolean} isDropped
   */
  #putDown(held, cell, isDropped) {
    const possible = this.#stepsWith(held);
    const steps = stepsTo(possible, cell);
    if (steps.length > 1) {
      this.#view.surface.pieces.letGo();
      this.#offer(steps);
      this.#table.changed();
      this.#view.chooser.focus();
    } else if (steps[0]) {
      this.#table.make(steps[0], isDropped);
    } else {
      this.#view.surface.pieces.letGo(held.cell);
      const placing =
        possible[0]?.text.replace(`@${possible[0].cell}`, `@${cell}`) ??
        `${this.#drawing.pieces[held.symbol ?? ""]?.letter}@${cell}`;
      this.reset();
      this.#table.refuse(held.cell ? held.cell + cell : placing);
    }
  }

  /**
   * @param {Held} held
   * @param {Spot} point
   */
  drag(held, point) {
    const { surface, chooser } = this.#view;
    const [symbol, turnings] = [this.#symbolOf(held), this.#turnings(held.cell)];
    if (symbol && this.canLift(held)) {
      if (!this.#holds(held) || chooser.steps.length) this.#lift(held);
      const spot = surface.spotAt(point);
      surface.pieces.carry(symbol, held.cell, spot);
      surface.setHover(surface.cellAt(spot));
    } else if (turnings.length && chooser.steps[0]?.cell !== held.cell) {
      this.empty();
      this.#offer(turnings);
      this.#table.changed();
    }
  }

  /**
   * @param {Held} held
   * @param {Spot | null} point
   */
  drop(held, point) {
    const { surface, chooser } = this.#view;
    surface.setHover(null);
    const cell = point && surface.cellAt(surface.spotAt(point));
    // A tap that slipped within its own cell chooses nothing.
    const hasLeft = point && cell !== held.cell;
    const handle = hasLeft && chooser.stepAt(point);
    if (handle) this.#table.make(handle, false);
    else if (hasLeft && cell && this.#holds(held)) this.#putDown(held, cell, true);
    else surface.pieces.letGo(held.cell);
  }
}
