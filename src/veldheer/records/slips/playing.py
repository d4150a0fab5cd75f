"""Plays written moves in one style, as far as they go."""

from collections.abc import Sequence
from contextlib import suppress

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.board.move import Move
from veldheer.errors import MoveError
from veldheer.i18n import Message, Phrase
from veldheer.records import wording
from veldheer.records.pgn import dialect, plus_sign
from veldheer.records.pgn.habits import Habits
from veldheer.records.pgn.tokens import JUNK, MOVE_WORD, NULL_WORD, RESULT
from veldheer.records.slips.unread import Style
from veldheer.records.slips.written import Written

_UNCLOSED = {
    "{": Message("this comment is never closed"),
    "(": Message("this variation is never closed"),
    ")": Message("this ) closes no variation"),
}


def habits_of(board: Board, moves: Sequence[Written]) -> Habits:
    words = (move.word for move in moves if move.kind == MOVE_WORD)
    return Habits(loaded_game(board.rules).definition, words)


class Player:
    def __init__(self, habits: Habits, style: Style) -> None:
        self.habits, self.style = habits, style

    def advance(self, board: Board, moves: Sequence[Written]) -> int:
        """Plays up to the first that cannot be played. Returns how many it has played."""
        for index, move in enumerate(moves):
            if move.kind not in (MOVE_WORD, NULL_WORD):
                return index
            try:
                self._play(board, move)
            except MoveError:
                return index
        return len(moves)

    def refusal(self, board: Board, move: Written) -> Phrase | None:
        if move.kind == RESULT:
            return Message("the moves go on after the result")
        if move.kind == JUNK:
            return _UNCLOSED.get(move.word) or wording.unknown_word(board, move.word)
        try:
            self._play(board, move)
        except MoveError as error:
            return wording.refused_move(board, move.word, error)
        board.pop()
        return None

    def san(self, board: Board, move: Move) -> str:
        """Without the sign of check, which some styles take for a promotion."""
        return board.san(move, self.style.language).rstrip("+#")

    def _play(self, board: Board, move: Written) -> None:
        if move.kind == NULL_WORD:
            return board.push_null()
        if move.has_plus and self.habits.definition.has_turned_kinds:
            if dialect.ends_bare(move.word):
                return self._spell(board, f"{move.word}+")
            if self.style.plus_promotes:
                with suppress(MoveError):
                    return self._spell(board, plus_sign.promoting(move.word))
        return self._spell(board, move.word)

    def _spell(self, board: Board, word: str) -> None:
        if not (self.habits.is_caseless and word.islower()):
            with suppress(MoveError):
                board.push_san(word, self.style.language)
                return
        self.habits.play(board, word, self.style.language, is_given=True)
