/** A move chosen during the other side's turn. Any cell will do: the next position decides. */

/** @import { Spot } from "./dom.js" */
/** @import { Remark } from "./marks.js" */
/** @import { Held } from "./steps.js" */
/** @import { Surface } from "./surface.js" */
import { t } from "../i18n.js";
import { isSameHeld, stepsTo, stepsWith } from "./steps.js";
import { pieceName } from "./words.js";

export class Premove {
  /** @type {Color | null} The side that may choose one now. */
  color = null;
  /** @type {Held | null} */
  held = null;
  /** @type {string | null} */
  #target = null;
  /** @type {Record<string, string>} */
  #pieces = {};
  /** @type {State["recaptures"]} */
  #recaptures = {};
  #surface;
  #tell;

  /**
   * @param {Surface} surface
   * @param {(text: string) => void} tell also draws the board anew
   */
  constructor(surface, tell) {
    this.#surface = surface;
    this.#tell = tell;
  }

  /**
   * Forgets what was chosen.
   * @param {Color | null} color
   * @param {Record<string, string>} pieces
   * @param {State["recaptures"]} recaptures
   */
  begin(color, pieces, recaptures) {
    this.color = color;
    this.#pieces = pieces;
    this.#recaptures = recaptures;
    this.held = this.#target = null;
  }

  /** @returns {Remark | null} */
  get arrow() {
    if (!this.held || !this.#target) return null;
    const { cell: from = null, symbol = null } = this.held;
    const step = { from, cell: this.#target, symbol };
    return { steps: [step], tone: "premove", badge: null };
  }

  /** The piece that is picked up, and has no target yet. */
  get lifted() {
    return this.#target ? null : this.held;
  }

  /**
   * Of several, as in a promotion, it is the one that the game offers first.
   * @param {Step[]} steps
   */
  among(steps) {
    if (!this.#target) return undefined;
    return stepsTo(stepsWith(this.#surface.drawing, steps, this.held), this.#target)[0];
  }

  /** @param {Held} held */
  canLift(held) {
    const { has_drops, pieces } = this.#surface.drawing;
    const isOwn = pieces[this.#symbolOf(held) ?? ""]?.color === this.color;
    return isOwn && (has_drops || Boolean(held.cell));
  }

  /** @param {Held} held */
  #symbolOf(held) {
    return held.symbol ?? this.#pieces[held.cell];
  }

  /** @param {AbortSignal} signal */
  listenForCancelling(signal) {
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#cancel(), {
      signal,
    });
    const onClick = (/** @type {Event} */ event) => {
      const isOnBoard = event.composedPath().includes(this.#surface.element);
      if (!isOnBoard && !event.defaultPrevented) this.#cancel();
    };
    document.addEventListener("click", onClick, { signal });
  }

  #cancel() {
    if (!this.held) return;
    const text = this.#target ? t("Premove cancelled.") : "";
    this.held = this.#target = null;
    this.#surface.pieces.letGo();
    this.#tell(text);
  }

  /**
   * Another piece of one's own is picked instead, unless the one in hand could take back there.
   * @param {Held} held
   */
  press(held) {
    const origin = this.lifted?.cell;
    const isRecapture = origin && this.#recaptures[held.cell ?? ""]?.includes(origin);
    if (isRecapture || isSameHeld(held, this.lifted) || !this.canLift(held)) return false;
    this.#lift(held);
    return true;
  }

  /**
   * @param {Held} target
   * @param {boolean} isByKey
   */
  click(target, isByKey) {
    if (this.press(target)) return isByKey && target.symbol ? this.#surface.focus() : undefined;
    if (this.lifted && target.cell && target.cell !== this.lifted.cell) this.#aim(target.cell);
    else this.#cancel();
  }

  /**
   * @param {Held} held
   * @param {Spot} point
   */
  drag(held, point) {
    const symbol = this.#symbolOf(held);
    if (!symbol || !this.canLift(held)) return;
    if (!isSameHeld(held, this.lifted)) this.#lift(held);
    this.#surface.pieces.carry(symbol, held.cell, this.#surface.spotAt(point));
  }

  /**
   * @param {Held} held
   * @param {Spot | null} point
   */
  drop(held, point) {
    const cell = point && this.#surface.cellAt(this.#surface.spotAt(point));
    this.#surface.pieces.letGo(held.cell);
    if (!cell) this.#cancel();
    else if (this.lifted && cell !== held.cell) this.#aim(cell);
  }

  /** @param {Held} held */
  #lift(held) {
    this.held = held;
    this.#target = null;
    const piece = pieceName(this.#surface.drawing, this.#symbolOf(held));
    this.#tell(t("Premove: {piece}. Choose where it goes.", { piece }));
  }

  /** @param {string} cell */
  #aim(cell) {
    this.#target = cell;
    const origin = this.held?.cell ?? pieceName(this.#surface.drawing, this.held?.symbol);
    this.#tell(t("Premove: {origin} to {cell}. Tap elsewhere to cancel it.", { origin, cell }));
  }
}
