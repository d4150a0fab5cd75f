"""Lets a player in the terminal look for a better turn at each mistake."""

from typing import Final

from veldheer.board.board import Board
from veldheer.board.move import Move
from veldheer.cli.terminal.board_view import picture_of, show_board
from veldheer.cli.terminal.screen import Screen
from veldheer.cli.terminal.typed_steps import instructions, try_typed
from veldheer.engine.engine import Engine
from veldheer.engine.limit import Limit
from veldheer.engine.review.annotation import better_line, verdict
from veldheer.engine.review.judging import TurnReview
from veldheer.engine.review.report import marked_turn, numbered_line, positions_before
from veldheer.engine.review.searching import review_turn
from veldheer.i18n import Message
from veldheer.play.endings import side_name
from veldheer.records.game import Game
from veldheer.render.terminal.board import TerminalBoard

_HELP: Final = Message('Type a move, "answer" to see the better move, "skip" or "quit".')
_ANSWER: Final = {"answer", "antwoord"}
_SKIP: Final = {"skip", "next", "verder", "overslaan"}
_QUIT: Final = {"quit", "exit", "stop"}
_ASKS_HELP: Final = {"help", "hulp", "?"}
_PROMPT_ROWS: Final = 5


class SecondTries:
    def __init__(self, screen: Screen, engine: Engine, limit: Limit) -> None:
        self._screen, self._engine, self._limit = screen, engine, limit

    def run(self, game: Game, marked: list[TurnReview]) -> bool:
        """Returns False if the player wants to stop."""
        screen, found = self._screen, 0
        if not marked:
            screen.say(Message("No mistakes were found."))
            return True
        try:
            for number, (board, review) in enumerate(positions_before(game, marked), start=1):
                place = Message("Mistake {number} of {count}", number=number, count=len(marked))
                screen.say(place, "bold")
                found += self._ask(board.copy(), review)
                screen.say()
        except (EOFError, KeyboardInterrupt):
            screen.say()
            return False
        screen.say(Message("You found {found} of {count}.", found=found, count=len(marked)), "bold")
        return True

    def _ask(self, board: Board, review: TurnReview) -> bool:
        """Returns whether the player found a good turn."""
        screen = self._screen
        self._show_board(board, review.color, with_legend=True)
        played = Message("{move} was played.", move=marked_turn(board, review, screen.language))
        screen.say(f"{screen.text(played)} {screen.text(verdict(review))}")
        screen.say(
            Message("Find a better move for {side}.", side=side_name(board.rules, review.color))
        )
        screen.say(_HELP)
        while isinstance(reply := self._read_turn(board), Move):
            if self._judge(board, reply, review):
                return True
        if reply in _ANSWER:
            line = numbered_line(board, better_line(review), screen.language)
            screen.say(Message("Better: {line}", line=line), "bold")
        return False

    def _read_turn(self, start: Board) -> Move | str:
        """A whole turn, or the word with which the player gives up on it."""
        screen, board = self._screen, start.copy()
        while board.turn == start.turn:
            for line in instructions(board, self._picture(board, start.turn).facing_arrow):
                screen.say(line)
            typed = screen.ask(side_name(board.rules, board.turn))
            word = typed.lower()
            if word in _QUIT:
                raise EOFError
            if word in _ANSWER | _SKIP:
                return word
            if word in _ASKS_HELP or not (typed or "end" in board.legal_steps):
                screen.say(_HELP)
            elif try_typed(board, screen, typed) and board.turn == start.turn:
                self._show_board(board, start.turn)
        return board.peek()

    def _judge(self, board: Board, move: Move, review: TurnReview) -> bool:
        screen, best = self._screen, review.best.moves[0]
        san, best_san = (board.san(turn, screen.language) for turn in (move, best))
        if move == best:
            screen.say(Message("Well done! {move} is the best move.", move=san), "bold green")
            return True
        if move == review.move:
            screen.say(Message("That was played in the game. Try another move."))
            return False
        if review_turn(board, move, self._limit, engine=self._engine).is_good:
            praise = Message(
                "Well done! {move} is good too. The computer chose {best}.", move=san, best=best_san
            )
            screen.say(praise, "bold green")
            return True
        screen.say(Message("There is a better move than {move}. Try again.", move=san))
        return False

    def _picture(self, board: Board, color: bool) -> TerminalBoard:
        return picture_of(self._screen, board, color, _PROMPT_ROWS)

    def _show_board(self, board: Board, color: bool, *, with_legend: bool = False) -> None:
        show_board(self._screen, board, self._picture(board, color), with_legend=with_legend)
