"""The position that UCI's `position` command sets up."""

from collections.abc import Callable

from veldheer.board.board import Board, board_with_warnings
from veldheer.board.games import Rules
from veldheer.board.step import NULL_TEXT
from veldheer.errors import VeldheerError
from veldheer.i18n import Message, Phrase

_START = ["startpos"]


def _moves_index(words: list[str]) -> int:
    """Where the word `moves` stands, outside the strings of EPD operations; or else the end."""
    quotes = 0
    for index, word in enumerate(words):
        if word == "moves" and (quotes % 2 == 0 or '"' not in "".join(words[index:])):
            return index
        quotes += word.count('"')
    return len(words)


class GamePosition:
    """A GUI sends the whole game before each search. Only what is new in it is played."""

    def __init__(self, rules: Rules, note: Callable[[Phrase], None]) -> None:
        self.rules, self._note = rules, note
        self._words = _START
        self._board, self._start, self._played = Board(game=rules), _START, list[str]()
        self._is_refused = False

    def board(self) -> Board | None:
        """A copy. None after a refusal: a move from any other position could be illegal."""
        return None if self._is_refused else self._board.copy()

    def read(self, words: list[str]) -> None:
        self._words, self._is_refused = words, True
        split = _moves_index(words)
        start, turns = words[:split], words[split + 1 :]
        if start != self._start:
            self._board, self._start, self._played = self._start_board(start), start, []
        if self._played != turns[: len(self._played)]:
            self._take_back_to(turns)
        for turn in turns[len(self._played) :]:
            self._play(turn)
        self._is_refused = False

    def reread_as(self, rules: Rules) -> None:
        self.rules = rules
        self._board, self._start, self._played = Board(game=rules), _START, []
        try:
            self.read(self._words)
        except VeldheerError as error:
            self._note(error.message)

    def _take_back_to(self, turns: list[str]) -> None:
        """After a takeback, or pondering on the wrong turn: to where the two games part."""
        pairs = enumerate(zip(self._played, turns, strict=False))
        shared = next((index for index, (old, new) in pairs if old != new), len(turns))
        while len(self._played) > shared:
            self._board.pop()
            self._played.pop()

    def _start_board(self, start: list[str]) -> Board:
        if start == _START:
            return Board(game=self.rules)
        if start[:1] != ["fen"]:
            raise VeldheerError(
                Message("write position startpos or position fen FEN, and then any moves")
            )
        board, warnings = board_with_warnings(" ".join(start[1:]), self.rules)
        for warning in warnings:
            self._note(warning)
        return board

    def _play(self, turn: str) -> None:
        try:
            if turn == NULL_TEXT:
                self._board.push_null()
            else:
                self._board.push_uci(turn)
        except VeldheerError as error:
            place = Message("turn {number} after moves", number=len(self._played) + 1)
            raise VeldheerError(
                Message("{place}: {cause}", place=place, cause=error.message)
            ) from None
        self._played.append(turn)
