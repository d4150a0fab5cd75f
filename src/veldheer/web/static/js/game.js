// The game page: joins the board, the move list and the buttons to one game on the server.

import { fetchPosition } from "./api.js";
import { createBoard } from "./board/board.js";
import { showStory } from "./board/story.js";
import { confirmRisk, connectActions, connectSettings, onPress } from "./game/actions.js";
import { callPlayer, scrollToPlay, showTitle } from "./game/attention.js";
import { Connection } from "./game/connection.js";
import { Invitation } from "./game/invitation.js";
import { MoveList } from "./game/move_list.js";
import { setTrouble, showError, untilAnswered } from "./game/notice.js";
import { connectOffers, followRematch } from "./game/offers.js";
import { showClocks, showPlayers } from "./game/players.js";
import { connectRules } from "./game/rules_dialog.js";
import { calledIn } from "./game/score.js";
import { offerSeatLink, takeCarriedSeat } from "./game/seat_link.js";
import { hasOwnTurn, showStatus } from "./game/status.js";
import { byId, messageOf, otherColor, setText } from "./page.js";
import { play } from "./sounds.js";
import { keepInTab, recall, recallInTab, remember } from "./storage.js";

/** @import { Board } from "./board/board.js" */

const CLOCK_TICK_MS = 100;

class GameView {
  /** The number of turns on the board while the reader looks back. @type {number | null} */
  #lookingAt = null;
  #onBoard = "";
  #moveList = new MoveList((turns) => this.lookAt(turns));
  #invitation;

  /**
   * @param {Connection} connection
   * @param {Board} board
   */
  constructor(connection, board) {
    this.connection = connection;
    this.board = board;
    this.#invitation = new Invitation(connection, board.drawing.sides);
    connection.onChange = (before) => this.#changed(before);
  }

  /** @param {number} turns */
  lookAt(turns) {
    this.#lookingAt = turns < this.connection.state.moves.length ? turns : null;
    this.show();
  }

  show() {
    const { connection, board } = this;
    const { state, seat } = connection;
    const { drawing } = board;
    const shown = this.#lookingAt ?? state.moves.length;
    showPlayers(connection, drawing, board.orientation);
    showStatus(connection, calledIn(state), this.#lookingAt !== null);
    showTitle(connection);
    this.#invitation.show();
    const canLoseKing = drawing.has_king && !drawing.has_check;
    byId("warning-setting").hidden = !canLoseKing || !seat || !connection.isUnderWay;
    this.#moveList.show(state, shown, drawing);
    this.#offerUndo();
    this.#showBoard(shown).catch(showError);
  }

  /** A turn that ended the game can be taken back; a resignation or a fallen flag cannot. */
  #offerUndo() {
    const { state, seat } = this.connection;
    const canUndo = state.ending && !state.is_final && seat && hasOwnTurn(this.connection);
    byId("undo-ending").hidden = !canUndo;
  }

  /** @param {number} turns */
  async #showBoard(turns) {
    const { state, canMove, isUnderWay, onlySeat } = this.connection;
    const line = { fen: state.start_fen, moves: state.moves.slice(0, turns) };
    const isLatest = turns === state.moves.length;
    const movable = isLatest && canMove;
    const premover = isLatest && isUnderWay && !canMove ? onlySeat : null;
    // News that leaves the board as it is, such as a draw offer, must not undo half a turn.
    const wanted = `${movable} ${premover} ${line.moves.join(" ")}`;
    if (wanted === this.#onBoard) return;
    const animate = this.#onBoard !== "";
    this.#onBoard = wanted;
    const earlier = () => fetchPosition({ game: state.rules, ...line });
    const position = isLatest ? state.position : await untilAnswered(earlier);
    if (wanted !== this.#onBoard) return;
    const { recaptures } = state;
    const reader = isLatest ? onlySeat : null;
    this.board.show(position, { line, movable, animate, premover, recaptures, reader });
    byId("game").dataset.turns = String(turns);
  }

  /** @param {State} before */
  #changed(before) {
    const { state } = this.connection;
    const hasJustEnded = state.ending !== null && before.ending === null;
    if (hasJustEnded || state.moves.length !== before.moves.length) {
      this.#lookingAt = null;
      setText(byId("game-error"), "");
    }
    this.show();
    callPlayer(this.connection, before);
    followRematch(this.connection, before);
    if (!hasJustEnded) return;
    // The board sounds an ending that comes with a turn.
    if (state.moves.length === before.moves.length) play("end");
    scrollToPlay();
  }
}

/** After a turn by pointer, the arrow keys step through the moves instead of over the board. */
function freeArrowKeys() {
  const focused = document.querySelector(
    ":is(#board, #step, .board-tray) :focus:not(:focus-visible)",
  );
  if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
}

/**
 * The server stores whole turns. The steps of one under way are kept in the tab, for a reload.
 * @param {Connection} connection
 * @param {Board} board
 */
function keepUnfinishedTurn(connection, board) {
  const moment = () => `${connection.state.id} ${connection.state.version}`;
  const kept = recallInTab("unfinished-turn");
  if (connection.canMove) board.resumeTurn(kept?.moment === moment() ? kept.steps : []);
  addEventListener("pagehide", () => {
    keepInTab("unfinished-turn", { moment: moment(), steps: board.pendingSteps });
  });
}

async function openGame() {
  const id = byId("game").dataset.gameId ?? "";
  // With a link that is no good, the visitor hears why and watches.
  await takeCarriedSeat(id).catch(showError);
  const connection = await Connection.open(id);
  const { state } = connection;
  const ownSide = () => connection.onlySeat ?? "white";
  const linkReview = () => {
    byId("review-link", HTMLAnchorElement).href = `/analysis?from=${id}&side=${ownSide()}&review`;
  };
  connectRules(connection);
  linkReview();
  for (const page of ["puzzles", "learn"]) {
    byId(`${page}-link`, HTMLAnchorElement).href = `/${page}/${state.rules}`;
  }
  connectSettings();

  /** @type {Board} */
  const board = await untilAnswered(() =>
    createBoard(byId("board"), {
      game: state.rules,
      orientation: recall("flipped") === id ? otherColor(ownSide()) : ownSide(),
      places: {
        scope: byId("game"),
        far: byId("tray-top"),
        near: byId("tray-bottom"),
        bar: byId("step"),
        settings: byId("settings"),
      },
      confirmRisk,
      onRedraw: () => view.show(),
      onStory: (told) => showStory(byId("story"), told),
      async onTurn(turn) {
        await connection.play(turn);
        freeArrowKeys();
      },
    }),
  );
  const { width, height } = board.drawing;
  byId("game").style.setProperty("--board-aspect", String(width / height));
  byId("game").classList.toggle("has-tall-board", height > 1.05 * width);

  const view = new GameView(connection, board);
  connectActions(connection, board);
  onPress("back-to-game", async () => view.lookAt(connection.state.moves.length));
  connectOffers(connection);
  offerSeatLink(connection);
  const turnBoard = async (/** @type {Color} */ near) => {
    await board.setOrientation(near);
    remember("flipped", board.orientation === ownSide() ? null : id);
    view.show();
  };
  onPress("flip", () => turnBoard(otherColor(board.orientation)));
  connection.onSeated = () => {
    linkReview();
    turnBoard(ownSide());
  };
  view.show();
  keepUnfinishedTurn(connection, board);
  if (state.clock) setInterval(() => showClocks(connection, board.orientation), CLOCK_TICK_MS);
  connection.follow();
}

openGame().catch((error) => setTrouble(error, messageOf(error)));
