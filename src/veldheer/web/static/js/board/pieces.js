/** The pieces on the board, and how they get from one position to the next. */

/** @import { Spot } from "./dom.js" */
import { animate, distance, svg } from "./dom.js";
import { isSameKind } from "./steps.js";

/** @typedef {{symbol: string, element: SVGGElement, art: SVGGElement, spot: Spot}} Sprite */

const GLIDE_MS = 200;
const ARRIVAL_MS = 550;

/** @param {Spot} spot */
const translation = (spot) => `translate(${spot.x}px, ${spot.y}px)`;

export class Pieces {
  /** @type {Map<string, Sprite>} */
  #sprites = new Map();
  /** @type {Sprite | null} */
  #lifted = null;
  #layer;
  #drawing;

  /**
   * @param {SVGGElement} layer
   * @param {Drawing} drawing
   */
  constructor(layer, drawing) {
    this.#layer = layer;
    this.#drawing = drawing;
  }

  /**
   * @param {Record<string, string>} pieces
   * @param {{steps: Step[], traySpot: (symbol: string) => Spot | null} | null} motion
   */
  show(pieces, motion) {
    const before = this.#sprites;
    const after = new Map();
    const origins = this.#origins(pieces, motion?.steps ?? []);
    for (const [cell, symbol] of Object.entries(pieces)) {
      const spot = this.#drawing.cells[cell];
      if (!spot) continue;
      const origin = origins.get(cell) ?? "";
      const sprite = before.get(origin) ?? this.#create(symbol, spot);
      if (before.delete(origin)) {
        this.#redraw(sprite, symbol, Boolean(motion));
        if (origin !== cell) this.#glide(sprite, spot, Boolean(motion));
      } else if (motion) {
        const isPlaced = motion.steps.some((step) => step.cell === cell);
        this.#arrive(sprite, motion.traySpot(symbol), isPlaced);
      }
      sprite.element.dataset.at = cell;
      after.set(cell, sprite);
    }
    for (const { element } of before.values()) {
      delete element.dataset.at;
      const fading = motion && animate(element, [{ opacity: 1 }, { opacity: 0 }], GLIDE_MS);
      if (fading) fading.onfinish = () => element.remove();
      else element.remove();
    }
    this.#sprites = after;
  }

  /**
   * For each cell, where its piece stands now. A cell without an origin gets a new piece.
   * @param {Record<string, string>} pieces
   * @param {Step[]} steps
   */
  #origins(pieces, steps) {
    const drawing = this.#drawing;
    const free = new Map([...this.#sprites].map(([cell, sprite]) => [cell, sprite.symbol]));
    const colorOf = (/** @type {string | undefined} */ symbol) =>
      drawing.pieces[symbol ?? ""]?.color;
    /** @type {Map<string, string>} */
    const origins = new Map();
    const link = (/** @type {string} */ from, /** @type {string} */ to) => {
      origins.set(to, from);
      free.delete(from);
    };
    for (const { from, cell, also } of steps) {
      if (!from || !cell || also || !free.has(from)) continue;
      const mover = colorOf(free.get(from));
      if (mover !== colorOf(pieces[cell]) || mover === colorOf(free.get(cell))) continue;
      free.delete(cell);
      link(from, cell);
    }
    const open = () => Object.keys(pieces).filter((cell) => !origins.has(cell));
    for (const cell of open()) {
      if (isSameKind(drawing, free.get(cell), pieces[cell])) link(cell, cell);
    }
    for (const cell of open()) {
      const away = (/** @type {string} */ other) => {
        const [from, to] = [drawing.cells[other], drawing.cells[cell]];
        return from && to ? distance(from, to) : 0;
      };
      const [nearest] = [...free.keys()]
        .filter((other) => isSameKind(drawing, free.get(other), pieces[cell]))
        .sort((one, other) => away(one) - away(other));
      if (nearest) link(nearest, cell);
    }
    return origins;
  }

  /**
   * @param {string} symbol
   * @param {Spot} spot
   * @returns {Sprite}
   */
  #create(symbol, spot) {
    const element = svg("g", { class: "board-piece", "data-piece": symbol }, this.#layer);
    const art = svg("g", {}, element);
    art.innerHTML = this.#drawing.pieces[symbol]?.svg ?? "";
    element.style.transform = translation(spot);
    return { symbol, element, art, spot };
  }

  /**
   * @param {Sprite} sprite
   * @param {string} symbol
   * @param {boolean} isSmooth
   */
  #redraw(sprite, symbol, isSmooth) {
    if (sprite.symbol === symbol) return;
    const [was, is] = [this.#drawing.pieces[sprite.symbol], this.#drawing.pieces[symbol]];
    sprite.symbol = sprite.element.dataset.piece = symbol;
    sprite.art.innerHTML = is?.svg ?? "";
    const eighths = (((was?.facing ?? 0) - (is?.facing ?? 0) + 12) % 8) - 4;
    if (!isSmooth || !eighths) return;
    const frames = [{ transform: `rotate(${45 * eighths}deg)` }, { transform: "rotate(0deg)" }];
    animate(sprite.art, frames, 1.5 * GLIDE_MS);
  }

  /**
   * @param {Sprite} sprite
   * @param {Spot} spot
   * @param {boolean} isSmooth
   */
  #glide(sprite, spot, isSmooth) {
    const frames = [{ transform: translation(sprite.spot) }, { transform: translation(spot) }];
    sprite.spot = spot;
    sprite.element.style.transform = translation(spot);
    if (!isSmooth) return;
    this.#layer.append(sprite.element);
    animate(sprite.element, frames, GLIDE_MS);
  }

  /**
   * A piece that nobody placed comes slowly and after the move, so that it is noticed.
   * @param {Sprite} sprite
   * @param {Spot | null} tray
   * @param {boolean} isPlaced
   */
  #arrive({ element, spot }, tray, isPlaced) {
    if (!tray) {
      animate(element, [{ opacity: 0 }, { opacity: 1 }], GLIDE_MS);
      return;
    }
    const frames = [
      { transform: `${translation(tray)} scale(0.6)` },
      { transform: `${translation(spot)} scale(1)` },
    ];
    animate(element, frames, isPlaced ? GLIDE_MS : ARRIVAL_MS, isPlaced ? 0 : GLIDE_MS);
  }

  /**
   * Carries a copy of a piece under the pointer; the piece itself stays behind, faint.
   * @param {string} symbol
   * @param {string | undefined} cell
   * @param {Spot} spot
   */
  carry(symbol, cell, spot) {
    this.#lifted ??= this.#create(symbol, spot);
    this.#lifted.element.classList.add("is-carried");
    this.#lifted.element.style.transform = `${translation(spot)} scale(1.15)`;
    this.#lifted.spot = spot;
    this.#sprites.get(cell ?? "")?.element.classList.add("is-left");
  }

  /**
   * Ends the carrying.
   * @param {string} [cell] whose piece glides home from there
   */
  letGo(cell) {
    const spot = this.#lifted?.spot;
    this.#lifted?.element.remove();
    this.#lifted = null;
    this.#layer.querySelector(".is-left")?.classList.remove("is-left");
    const sprite = this.#sprites.get(cell ?? "");
    if (sprite && spot) {
      const home = sprite.spot;
      sprite.spot = spot;
      this.#glide(sprite, home, true);
    }
  }
}
