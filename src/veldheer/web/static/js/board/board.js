/** The one board for every game. It knows no rules: each position lists its legal steps. */

/** @import { Remark } from "./marks.js" */

import { t } from "../i18n.js";
import { capitalised, messageOf } from "../page.js";
import { play } from "../sounds.js";
import { drawingOf } from "./drawings.js";
import { Hand } from "./hand.js";
import { followArrows } from "./keyboard.js";
import { followPointer } from "./pointer.js";
import { Premove } from "./premove.js";
import { piecesAfter, soundOf } from "./steps.js";
import { linesOf, wordsOf } from "./story.js";
import { Turn } from "./turn.js";
import { View } from "./view.js";

/**
 * @typedef {object} BoardOptions
 * @property {string} game
 * @property {Color} [orientation]
 * @property {string} [label]
 * @property {boolean} [compact]
 * @property {string} [routes] where to ask for positions and reasons, if not under /api
 * @property {import("./view.js").Places} [places] if the page lays out the parts itself
 * @property {(turn: string, after: Position | null) => unknown} [onTurn] may reject, to refuse it
 * @property {(step: Step) => Promise<boolean>} [confirmRisk] asked before exposing the king
 * @property {(cell: string) => void} [onCell] while editing
 * @property {(told: import("./story.js").Told) => void} [onStory] what there is to tell now
 * @property {() => void} [onRedraw] after the pieces' pictures have changed
 */

/** @type {Position} */
const EMPTY = {
  turn: "white",
  fen: null,
  sfen: null,
  pieces: {},
  reserves: { white: [], black: [] },
  waiting: { white: null, black: null },
  lost: { white: [], black: [] },
  balance: 0,
  tallies: { white: [], black: [] },
  check: null,
  last: [],
  pending: [],
  steps: [],
  prompt: null,
  ending: null,
  last_san: null,
  last_turn: null,
  spoken: null,
  story: null,
  earlier_story: null,
};

/**
 * @param {HTMLElement} element
 * @param {BoardOptions} options
 */
export async function createBoard(element, options) {
  return new Board(element, await drawingOf(options.game, options.orientation ?? "white"), options);
}

/** @type {WeakMap<HTMLElement, AbortController>} */
const listeners = new WeakMap();

export class Board {
  #root;
  #options;
  #view;
  #hand;
  #premove;
  #turn;
  #isMovable = false;
  #isEditing = false;
  #waits = 0;
  #redraws = 0;
  /** @type {Position | null} How things look after a step that the server has yet to confirm. */
  #expected = null;
  /** @type {Step[]} */
  #hint = [];
  /** @type {string[]} */
  #targets = [];
  /** @type {Stories | null} The hint in words. */
  #advice = null;
  /** @type {Color | null} */
  #reader = null;
  /** @type {Remark | null} */
  #remark = null;
  /** @type {{text: string, isRefusal: boolean} | null} */
  #message = null;

  /**
   * @param {HTMLElement} root
   * @param {Drawing} drawing
   * @param {BoardOptions} options
   */
  constructor(root, drawing, options) {
    this.#root = root;
    this.#options = options;
    /** @type {Color} */
    this.orientation = options.orientation ?? "white";
    this.#turn = new Turn(options.game, { fen: null, moves: [] }, EMPTY);
    this.#view = new View(root, drawing, {
      label: options.label ?? drawing.name,
      compact: options.compact ?? false,
      places: options.places,
      onChoice: (step) => this.#make(step, false),
    });
    this.#hand = new Hand(this.#view, {
      position: () => this.#position,
      steps: () => this.#steps,
      isFlipped: () => this.orientation === "black",
      changed: () => this.say(""),
      make: (step, isDropped) => this.#make(step, isDropped),
      refuse: (attempt) => this.#refuse(attempt),
    });
    this.#premove = new Premove(this.#view.surface, (text) => this.say(text));
    this.#listen();
    this.#view.arrange(this.orientation);
    this.#draw();
  }

  get drawing() {
    return this.#view.surface.drawing;
  }

  /** The texts of the steps made so far in this turn. */
  get pendingSteps() {
    return [...this.#turn.position.pending];
  }

  get #position() {
    return this.#expected ?? this.#turn.position;
  }

  /** @returns {import("./story.js").Told} */
  get #told() {
    const { drawing } = this;
    const { story, earlier_story } = this.#turn.position;
    const earlier = earlier_story?.[drawing.near];
    return {
      drawing,
      earlier: earlier?.color === this.#reader ? earlier : undefined,
      story: story?.[drawing.near],
      hint: this.#hint.length ? this.#advice?.[drawing.near] : undefined,
    };
  }

  get #steps() {
    return this.#isMovable && !this.#isEditing ? this.#position.steps : [];
  }

  /**
   * @param {Position} position
   * @param {{line?: Line, movable?: boolean, animate?: boolean, premover?: Color | null,
   *   recaptures?: State["recaptures"], reader?: Color | null}} [options]
   *   `reader` is the side whose news outlasts the reply to its turn;
   *   `premover` is the side that waits for its turn, and may choose its move already
   */
  show(
    position,
    {
      line = { fen: position.fen, moves: [] },
      movable = false,
      animate = true,
      premover = null,
      recaptures = {},
      reader = null,
    } = {},
  ) {
    const turn = new Turn(this.#options.game, line, position, this.#options.routes);

    const [before, wasEntered] = [this.#turn.start, this.#expected !== null];
    const isNews = before !== EMPTY && !turn.startsLike(this.#turn);
    // After a takeback, a premove is no longer an answer to anything.
    const isAnswer = movable && turn.follows(this.#turn);
    const [premove, lifted] = [this.#premove.among(position.steps), this.#premove.lifted];
    this.#premove.begin(premover, position.pieces, recaptures);
    this.#isMovable = movable;
    this.#reader = reader;
    this.#remark = null;
    this.#hint = [];
    this.#message = null;
    this.#settle(turn, animate && before !== EMPTY ? position.last : null);
    if (!isNews) return;
    const spoken = wordsOf(position.story?.[this.drawing.near]);
    this.#view.bar.announce(spoken, position.ending?.text, movable ? position.prompt : "");
    if (isAnswer && premove) this.#make(premove, false);
    else if (isAnswer && lifted) this.#hand.press(lifted);
    if (!animate) return;
    if (position.ending) play("end");
    else if (position.check) play("check");
    else if (!wasEntered && position.last.length) play(soundOf(position.last));
  }

  /**
   * @param {Record<string, string>} pieces
   * @param {Position["reserves"]} [reserves]
   */
  showPieces(pieces, reserves = this.#turn.start.reserves) {
    const { waiting } = this.#turn.start;
    this.show({ ...EMPTY, pieces: { ...pieces }, reserves, waiting }, { animate: false });
  }

  /** @param {Color} color */
  async setOrientation(color) {
    this.orientation = color;
    await this.#redraw();
  }

  async #redraw() {
    const redraw = ++this.#redraws;
    await this.#waitFor(async () => {
      const drawing = await drawingOf(this.#options.game, this.orientation);
      if (redraw !== this.#redraws || drawing === this.drawing) return;
      this.#view.surface.draw(drawing);
      this.#view.arrange(this.orientation);
      this.#view.movePieces(this.#position.pieces, null);
      this.#hand.reset();
      this.#draw();
      this.#options.onRedraw?.();
    });
  }

  /** @param {boolean} isEditing */
  setEditing(isEditing) {
    this.#isEditing = isEditing;
    this.#root.classList.toggle("is-editing", isEditing);
    this.cancelTurn();
  }

  /**
   * Makes the steps of a turn that was under way before.
   * @param {string[]} texts
   */
  async resumeTurn(texts) {
    const turn = this.#turn;
    await this.#waitFor(async () => {
      for (const text of texts) {
        const step = turn.position.steps.find((offered) => offered.text === text);
        if (!step || step.ends_turn) break;
        await turn.push(step);
      }
      if (turn === this.#turn && turn.hasSteps) this.#settle(turn, null);
    });
  }

  cancelTurn() {
    this.#message = null;
    this.#settle(this.#turn.restarted(), []);
  }

  /**
   * @param {Step[]} steps
   * @param {Stories | null} [advice]
   */
  showHint(steps, advice = null) {
    this.#hint = steps;
    this.#advice = advice;
    if (advice) {
      this.#message = null;
      this.#view.bar.announce(t("Hint: {move}", { move: wordsOf(advice[this.drawing.near]) }));
    }
    this.#draw();
  }

  /** @param {string[]} cells that an exercise wants visited. They stay until others are given. */
  showTargets(cells) {
    this.#targets = cells;
    this.#draw();
  }

  /** @param {Remark} remark which stays until another position is shown */
  showRemark(remark) {
    this.#remark = remark;
    this.#draw();
  }

  #listen() {
    const [hand, { bar, surface, chooser }] = [this.#hand, this.#view];
    // A page may put a board for another game into the same element.
    listeners.get(this.#root)?.abort();
    const listening = new AbortController();
    listeners.set(this.#root, listening);
    followArrows(surface);
    const premove = this.#premove;
    const mover = () => (premove.color ? premove : hand);
    premove.listenForCancelling(listening.signal);
    followPointer(this.#view.scope, listening.signal, {
      press: (held) => mover().press(held),
      drag: (held, point) => mover().drag(held, point),
      drop: (held, point) => mover().drop(held, point),
      click: (held, isByKey) => {
        if (this.#isEditing && held.cell) this.#options.onCell?.(held.cell);
        else if (premove.color || this.#steps.length) mover().click(held, isByKey);
      },
    });
    bar.back.addEventListener("click", () => this.#stepBack());
    for (const button of [bar.end, bar.declare]) {
      button.addEventListener("click", () => {
        const step = this.#steps.find(({ text }) => text === button.dataset.step);
        if (step) this.#make(step, false);
      });
    }
    bar.pieceSet.addEventListener("change", () => this.#redraw());
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Escape" || !this.#steps.length || !this.#view.hasFocus) return;
      const holding = () => JSON.stringify([hand.held, chooser.steps]);
      const before = holding();
      this.#keepingFocus(() => {
        hand.reset();
        this.say("");
      });
      if (holding() === before) this.#stepBack();
    };
    this.#view.scope.addEventListener("keydown", onKey, { signal: listening.signal });
  }

  /**
   * @param {Step} step
   * @param {boolean} isDropped the piece was dragged there, so it need not glide
   */
  async #make(step, isDropped) {
    const [turn, { confirmRisk, onTurn }] = [this.#turn, this.#options];
    const before = turn.position;
    const pieces = piecesAfter(this.drawing, before, step);
    const last = [...(before.pending.length ? before.last : []), step];
    this.#expected = { ...before, pieces, last, steps: [], check: null, prompt: null };
    this.#hint = this.#hint[0]?.text === step.text ? this.#hint.slice(1) : [];
    this.#message = null;
    if (step.cell) this.#view.surface.setCursor(step.cell);
    this.#settle(turn, isDropped ? null : [step], this.#expected);
    play(soundOf([step]));
    if (step.exposes_king && confirmRisk && !(await confirmRisk(step))) return this.#goBack(turn);
    if (turn !== this.#turn) return;
    await this.#waitFor(async () => {
      if (step.ends_turn) return onTurn?.(turn.textWith(step), null);
      await turn.push(step);
      if (turn !== this.#turn) return;
      this.#settle(turn, []);
      const [said, now] = [before, turn.position].map(({ pending, story }) =>
        pending.length ? story?.[this.drawing.near] : null,
      );
      this.#view.bar.announce(wordsOf(now, said), turn.position.prompt);
    }, turn);
  }

  /** @param {string} attempt */
  async #refuse(attempt) {
    const turn = this.#turn;
    this.say("");
    await this.#waitFor(async () => {
      const reason = await turn.explain(attempt);
      // The player may have gone on in the meantime.
      if (turn !== this.#turn || this.#expected) return;
      this.say(reason ?? t("That piece cannot go there."), true);
      play("refuse");
    });
  }

  #stepBack() {
    if (this.#expected || !this.#turn.hasSteps) return;
    this.#turn.pop();
    this.#hint = [];
    this.#message = null;
    this.#settle(this.#turn, []);
    this.#view.bar.announce(t("Step taken back."), this.#position.prompt);
  }

  /** @param {Turn} turn */
  #goBack(turn) {
    if (turn === this.#turn) this.#settle(turn, []);
  }

  /**
   * @param {() => Promise<unknown>} work
   * @param {Turn} [turn] to go back to if it fails
   */
  async #waitFor(work, turn) {
    this.#waits += 1;
    this.#root.dataset.busy = "true";
    try {
      await work();
    } catch (error) {
      if (turn) this.#goBack(turn);
      this.say(messageOf(error), true);
    } finally {
      this.#waits -= 1;
      if (!this.#waits) delete this.#root.dataset.busy;
    }
  }

  /**
   * @param {Turn} turn
   * @param {Step[] | null} motion the steps to animate; null for no animation at all
   * @param {Position | null} [expected]
   */
  #settle(turn, motion, expected = null) {
    this.#turn = turn;
    this.#expected = expected;
    this.#keepingFocus(() => {
      this.#hand.reset();
      this.#view.movePieces(this.#position.pieces, motion);
      this.#draw();
    });
  }

  /** @param {() => void} change which may remove the control that has the focus */
  #keepingFocus(change) {
    const hadFocus = this.#view.hasFocus;
    change();
    if (hadFocus) this.#view.focus();
  }

  /** @param {string} text */
  say(text, isRefusal = false) {
    const sentence = capitalised(text);
    this.#message = text ? { text: sentence, isRefusal } : null;
    this.#view.bar.announce(sentence);
    this.#draw();
  }

  #draw() {
    const [position, steps] = [this.#position, this.#steps];
    const remark = this.#premove.arrow ?? this.#remark;
    const told = this.#told;
    this.#options.onStory?.(told);
    this.#view.draw({
      effects: this.#expected ? [] : linesOf(told),
      position,
      steps,
      held: this.#hand.held ?? this.#premove.lifted,
      hint: this.#hint,
      targets: this.#targets,
      remark: this.#expected || position.pending.length ? null : remark,
      message: this.#message ?? {
        text: this.#view.chooser.question || (steps.length && position.prompt) || "",
        isRefusal: false,
      },
      canGoBack: steps.length > 0 && this.#turn.hasSteps,
      canLift: (held) => this.#hand.canLift(held),
      canPremove: (held) => this.#premove.canLift(held),
    });
  }
}
