/** Setting up a position. The page only moves symbols about; the server writes the FEN. */

import { api, fetchPosition } from "../api.js";
import { t } from "../i18n.js";
import { byId } from "../page.js";
import { keepInTab, recallInTab } from "../storage.js";
import { attempt, onClick, setUsable, showBoard } from "./page.js";
import { Palette } from "./palette.js";

/**
 * @typedef {{fen: string, pieces: Record<string, string>, turn: string,
 *   reserves?: Position["reserves"]}} Draft
 *   Its FEN is the last one given whole, so that a rook that comes back can castle again.
 */

export class Setup {
  /** @type {Draft} */
  #draft = { fen: "", pieces: {}, turn: "white" };
  /** @type {Promise<string | null>} The FEN of the latest change, if that is sound. */
  #checked = Promise.resolve(null);
  #latest = 0;
  #palette = new Palette();
  #field = byId("setup-fen", HTMLTextAreaElement);
  #turn = byId("setup-turn", HTMLSelectElement);

  /** @param {import("./game_view.js").GameView} view */
  constructor(view) {
    this.view = view;
    view.onCell = (cell) => this.#place(cell);
    view.onRedraw = () => this.#palette.fill(view.board.drawing, this.#palette.chosen);
    onClick("set-up", () => this.#open(view.arrangement()));
    onClick("setup-cancel", () => this.#close());
    onClick("setup-done", () => this.#finish());
    onClick("setup-clear", () => this.#clear());
    onClick("hand-more", () => this.#changeHand(1));
    onClick("hand-fewer", () => this.#changeHand(-1));
    onClick("setup-reset", () => {
      this.#field.value = view.board.drawing.start_fen;
      this.#check({ fen: this.#field.value });
    });
    this.#turn.addEventListener("change", () => this.#change({ turn: this.#turn.value }));
    this.#field.addEventListener("input", () => this.#check({ fen: this.#field.value }));
  }

  /** Goes on with a position that was unfinished before a reload. */
  resume() {
    this.#open(recallInTab("analysis.draft"));
  }

  /** @param {Draft | null} draft */
  #open(draft) {
    if (!draft) return;
    const { sides } = this.view.board.drawing;
    for (const option of this.#turn.options) {
      option.text = option.value === "white" ? sides.white : sides.black;
    }
    this.#palette.fill(this.view.board.drawing);
    this.#reveal(true);
    this.#change(draft);
    byId("setup-title").focus({ preventScroll: true });
  }

  async #close() {
    this.#latest++;
    keepInTab("analysis.draft", null);
    this.#reveal(false);
    byId("set-up").focus({ preventScroll: true });
    await this.view.goTo(this.view.node);
  }

  async #finish() {
    const fen = await this.#checked;
    if (!fen) return;
    await this.view.begin(this.view.tree.about.game, fen);
    this.view.shelf.update(this.view.tree.flat());
    await this.#close();
  }

  /** @param {boolean} isShown */
  #reveal(isShown) {
    byId("setup").hidden = !isShown;
    byId("study").hidden = isShown;
    byId("sources").hidden = isShown;
    this.view.setEditing(isShown);
    showBoard();
  }

  /** @param {string} cell */
  #place(cell) {
    const { [cell]: old, ...pieces } = this.#draft.pieces;
    const symbol = this.#palette.chosen;
    if (symbol && symbol !== old) pieces[cell] = symbol;
    this.#change({ pieces });
    const piece = this.view.board.drawing.pieces[pieces[cell] ?? ""]?.name;
    this.view.board.say(
      piece ? t("{piece} on {cell}", { piece, cell }) : t("{cell} is empty", { cell }),
    );
  }

  #clear() {
    const hands = this.view.board.drawing.has_drops ? { reserves: { white: [], black: [] } } : {};
    this.#change({ pieces: {}, ...hands });
  }

  /** @param {1 | -1} change in the number of the chosen piece */
  #changeHand(change) {
    const [symbol, { reserves }] = [this.#palette.chosen ?? "", this.#draft];
    const piece = this.view.board.drawing.pieces[symbol];
    if (!piece || !reserves) return;
    const hand = [...reserves[piece.color]];
    if (change > 0) hand.push(symbol);
    else if (hand.includes(symbol)) hand.splice(hand.lastIndexOf(symbol), 1);
    this.#change({ reserves: { ...reserves, [piece.color]: hand } });
    const count = hand.filter((other) => other === symbol).length;
    this.view.board.say(t("{piece}: {count} in hand", { piece: piece.name, count }));
  }

  /** @param {Partial<Draft>} change */
  #change(change) {
    this.#show({ ...this.#draft, ...change });
    this.#check(this.#draft);
  }

  /** @param {Draft} draft */
  #show(draft) {
    this.#draft = draft;
    this.#turn.value = draft.turn;
    this.view.board.showPieces(draft.pieces, draft.reserves);
    keepInTab("analysis.draft", draft);
  }

  /** @param {Partial<Draft>} arrangement a FEN alone if it was typed */
  #check(arrangement) {
    const request = ++this.#latest;
    const { game } = this.view.tree.about;
    const asked = api("POST", "/api/analysis/setup", { game, ...arrangement });
    this.#checked = asked.then(
      (answer) => (answer.error ? null : answer.fen),
      () => null,
    );
    attempt(async () => {
      const { fen, error, warnings, pieces, reserves, turn } = await asked;
      if (request !== this.#latest) return;
      if (arrangement.pieces) this.#field.value = fen;
      else if (!error) this.#show({ fen, pieces, reserves, turn });
      byId("setup-problem").textContent = error
        ? t("Not ready yet: {cause}.", { cause: error })
        : warnings.join("; ");
      setUsable("setup-done", !error);
      if (error || arrangement.pieces) return;
      // A typed FEN may also change the pieces beside the board.
      const position = await fetchPosition({ game, fen });
      if (request === this.#latest) this.view.board.show(position, { animate: false });
    });
  }
}
