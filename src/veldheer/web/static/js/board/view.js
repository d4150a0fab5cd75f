/** Lays out the parts of the board and draws a scene on them. It decides nothing. */

/** @import { Held } from "./steps.js" */
import { Bar } from "./bar.js";
import { Chooser } from "./chooser.js";
import {
  drawEffects,
  drawHighlights,
  drawHint,
  drawOffers,
  drawRemark,
  drawTargets,
} from "./marks.js";
import { isSameKind, isTurning, stepsWith } from "./steps.js";
import { Surface } from "./surface.js";
import { Tray } from "./tray.js";

/**
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Step[]} steps those that the player can make now
 * @property {Held | null} held
 * @property {Step[]} hint
 * @property {string[]} targets
 * @property {Story["lines"]} effects
 * @property {import("./marks.js").Remark | null} remark
 * @property {{text: string, isRefusal: boolean}} message
 * @property {boolean} canGoBack
 * @property {(held: Held) => boolean} canLift
 * @property {(held: Held) => boolean} canPremove
 */

/**
 * Where a page wants the parts that would otherwise lie above and below the board.
 * @typedef {Record<"near" | "far" | "bar" | "settings" | "scope", HTMLElement>} Places
 *   `scope` holds the board and all the others
 */

// The height of a tray and of the bar, as a share of the width. board.css has the same.
const STRIP = 0.1;
const SLIM_TRAY = 0.05;

export class View {
  bar = new Bar();
  trays = { white: new Tray("white"), black: new Tray("black") };
  #root;
  #places;

  /**
   * @param {HTMLElement} root
   * @param {Drawing} drawing
   * @param {{label: string, compact: boolean, places: Places | undefined,
   *   onChoice: (step: Step) => void}} options
   */
  constructor(root, drawing, { label, compact, places, onChoice }) {
    this.#root = root;
    this.#places = places;
    this.scope = places?.scope ?? root;
    this.surface = new Surface(drawing, label);
    this.chooser = new Chooser(this.surface, onChoice);
    const trays = drawing.has_reserve || !compact ? Object.values(this.trays) : [];
    root.classList.add("board-root");
    root.classList.toggle("is-compact", compact);
    root.replaceChildren(
      this.surface.element,
      ...trays.map((tray) => tray.element),
      this.bar.element,
      this.bar.voice,
    );
    places?.bar.append(this.bar.element);
    places?.settings.append(...this.bar.pieceSet.labels);
    if (!compact) this.bar.offerPieceSets(drawing);
    for (const { element } of trays) {
      element.classList.toggle("is-hand", drawing.has_drops);
      element.classList.toggle("is-slim", !drawing.has_reserve);
    }
    const trayHeight = drawing.has_reserve ? STRIP : SLIM_TRAY;
    const height = drawing.height / drawing.width + trayHeight * trays.length + STRIP;
    root.style.setProperty("--board-aspect", (1 / height).toFixed(4));
    // Container units would do this, but Safari has those only from version 16.
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width) root.style.setProperty("--board-width", `${contentRect.width}px`);
    }).observe(this.surface.element);
  }

  /** @param {Color} near the side at the bottom */
  arrange(near) {
    this.#root.dataset.orientation = near;
    for (const tray of Object.values(this.trays)) {
      tray.element.classList.toggle("is-far", tray.color !== near);
      this.#places?.[tray.color === near ? "near" : "far"].append(tray.element);
    }
  }

  get hasFocus() {
    const parts = [
      this.#root,
      this.bar.element,
      ...Object.values(this.trays).map((tray) => tray.element),
    ];
    return parts.some((part) => part.contains(document.activeElement));
  }

  /**
   * @param {Record<string, string>} pieces
   * @param {Step[] | null} steps that led here; null to show it without motion
   */
  movePieces(pieces, steps) {
    const { drawing } = this.surface;
    const traySpot = (/** @type {string} */ symbol) => {
      const color = drawing.pieces[symbol]?.color;
      if (!color || !drawing.has_reserve) return null;
      return this.surface.spotAt(this.trays[color].pointOf(drawing, symbol));
    };
    this.surface.pieces.show(pieces, steps && { steps, traySpot });
  }

  /** @param {Scene} scene */
  draw({
    position,
    steps,
    held,
    hint,
    targets,
    effects,
    remark,
    message,
    canGoBack,
    ...abilities
  }) {
    const { surface, chooser } = this;
    const { drawing } = surface;
    const chosen = chooser.steps[0]?.cell ?? undefined;
    /** @type {Map<string, boolean>} */
    const destinations = new Map();
    for (const step of chosen ? [] : stepsWith(drawing, steps, held)) {
      for (const cell of [step.cell, step.also]) {
        if (cell && cell !== step.from) destinations.set(cell, cell in position.pieces);
      }
    }
    const turnable = new Set(steps.filter(isTurning).map((step) => step.cell ?? ""));
    drawHighlights(surface.highlights, drawing, position, chosen ?? held?.cell);
    drawTargets(surface.targets, drawing, targets, position.pieces);
    drawEffects(surface.effects, drawing, effects);
    const handles = held || chosen ? new Set() : turnable;
    const isPlacing = Boolean(held?.symbol) && !drawing.has_drops;
    drawOffers(surface.offers, drawing, destinations, handles, isPlacing);
    drawRemark(surface.remarks, drawing, position.last, remark);
    drawHint(surface.hints, drawing, hint);
    surface.describe(position.pieces, {
      selected: held?.cell,
      destinations,
      turnable,
      targets,
      ...abilities,
    });
    for (const tray of Object.values(this.trays)) {
      tray.show(drawing, position, steps, held?.symbol, abilities);
    }
    this.bar.show({ ...message, canGoBack }, steps);

    const [next] = hint;
    for (const control of this.scope.querySelectorAll("[data-step], button[data-reserve]")) {
      const spare = control.getAttribute("data-reserve");
      const isHinted =
        control.getAttribute("data-step") === next?.text ||
        (next?.action === "place" && isSameKind(drawing, spare, next.symbol));
      control.classList.toggle("is-hinted", Boolean(next) && isHinted);
    }
  }

  /** Brings the keyboard to where the turn goes on. */
  focus() {
    const gift = this.scope.querySelector(".board-tray [data-step]");
    if (this.chooser.steps.length) this.chooser.focus();
    else if (gift instanceof HTMLElement) gift.focus({ preventScroll: true });
    else this.surface.focus();
  }
}
