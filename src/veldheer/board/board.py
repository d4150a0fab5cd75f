# mypy: allow-untyped-decorators, no-warn-return-any
"""The board: a position of any game, with the turns that led to it."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, Self

import cython

from veldheer.board import epd_operations, mirroring
from veldheer.board.base import exact_text
from veldheer.board.editing import EditableBoard
from veldheer.board.effects import Effects, Prompt, asks_in, effects_in
from veldheer.board.explain import refusals
from veldheer.board.fen import sfen
from veldheer.board.fen.epd import split_epd
from veldheer.board.games import Rules, loaded_game, rules_for
from veldheer.board.move import Move, as_move, unchecked_move
from veldheer.board.san.reading import SanReader
from veldheer.board.san.writing import SanWriter
from veldheer.board.step import NULL_TEXT, Integer, Step, Text
from veldheer.board.turns import (
    LegalMoves,
    legal_codes,
    make_room_for_turn,
    play_step,
    play_turn,
    rewind,
    take_back_reported,
    turn_between,
    turn_start,
    turn_state,
    written_at,
)
from veldheer.core.endings import game_end, is_in_check
from veldheer.core.generate import as_written
from veldheer.core.make import make_step, unmake_step
from veldheer.core.position import Position, copy_position, restart_from
from veldheer.core.setup import setup_of
from veldheer.core.steps import NULL_TURN, StepCode, bare_code
from veldheer.core.tables import NOBODY
from veldheer.errors import (
    EmptyHistoryError,
    InvalidMoveError,
    LimitError,
    MoveError,
    checked_language,
)
from veldheer.i18n import Message
from veldheer.rules.pieces import NOTATION_LANGUAGES


@cython.cclass
class Board(EditableBoard):
    """Board(fen=None, *, game="chess"): `game` is a built-in game's id, or `load_rules(path)`."""

    def __init__(self, fen: Text | None = None, *, game: str | Rules = "chess") -> None:
        rules = rules_for(game)
        loaded = loaded_game(rules)
        self._current, self._notation = copy_position(loaded.start, False), loaded.notation
        self._rules, self._game, self._cells = rules, loaded, loaded.cells
        # Also if the FEN is refused: a second call may be for another game.
        self._before_passing = None
        if fen is None:
            self.reset()
        else:
            self.set_fen(fen)

    @classmethod
    def from_chess960_pos(cls, scharnagl: Integer) -> Self:
        """The Chess960 start with this number, 0 to 959."""
        rules = rules_for("chess960")
        return cls(rules.start_fen(scharnagl), game=rules)

    @classmethod
    def empty(cls, *, game: str | Rules = "chess") -> Self:
        """A board without pieces, to put some on."""
        board = cls(game=game)
        board.clear()
        return board

    # Whole turns

    @property
    def legal_moves(self) -> LegalMoves:
        return LegalMoves.__new__(LegalMoves, self._turn_start(), self._notation)  # type: ignore[call-arg]

    def is_legal(self, move: Move | Text) -> bool:
        return move in self.legal_moves

    def push(self, move: Move | Text) -> None:
        """Play a legal turn, or skip one for the null move. Raises IllegalMoveError otherwise."""
        turn: Move = as_move(move)
        if turn._length == 0 and turn is move and not turn:
            Board.push_null(self)
        else:
            play_turn(self._position(), self._notation, turn, True)

    def push_uci(self, uci: Text) -> Move:
        play_turn(self._position(), self._notation, unchecked_move(uci), True)
        return self._pushed()

    def push_san(self, san: Text, language: Text = "en") -> Move:
        """`language` gives the piece letters: "en", "nl" or "de"."""
        self._san_reader(language).play(self._position(), exact_text(san))
        return self._pushed()

    @cython.cfunc
    @cython.final
    def _pushed(self) -> Move:
        """The turn just played. A subclass plays it again, so that its own `push` sees it."""
        if type(self) is Board:
            return self._last_turn()
        move: Move = self._take_back()
        self.push(move)
        return move

    def push_usi(self, usi: Text) -> Move:
        return self.push_uci(sfen.from_usi(self._loaded().definition, exact_text(usi)))

    def push_null(self) -> None:
        """Skip a turn, as records sometimes do. Not in check, and not in a game that is won."""
        position: Position = self._turn_start()
        make_room_for_turn(position)
        if position.tables.has_check and is_in_check(position):
            raise refusals.illegal(NULL_TEXT, Message("a king in check cannot skip a turn"))
        if game_end(position, False).winner != NOBODY:
            raise refusals.illegal(NULL_TEXT, Message("the game is over"))
        make_step(position, bare_code(NULL_TURN))

    def pop(self) -> Move:
        """Take back the last turn."""
        return self._take_back()

    @cython.cfunc
    @cython.final
    def _take_back(self) -> Move:
        move: Move = self._last_turn()
        rewind(self._current, turn_start(self._current, self._current.frame_count))
        return move

    def peek(self) -> Move:
        return self._last_turn()

    @cython.cfunc
    @cython.final
    def _last_turn(self) -> Move:
        end: cython.int = self._between_turns().frame_count
        if end == 0:
            raise EmptyHistoryError(Message("nothing has been played yet"))
        return turn_between(self._current, self._notation, turn_start(self._current, end), end)

    @property
    def move_stack(self) -> list[Move]:
        """A new list of the finished turns."""
        position: Position = self._standing()
        moves = []
        end: cython.int = position.frame_count - len(self.pending_steps)
        while end > 0:
            start: cython.int = turn_start(position, end)
            moves.append(turn_between(position, self._notation, start, end))
            end = start
        return moves[::-1]

    # Notation

    @cython.cfunc
    @cython.final
    def _san_reader(self, language: object) -> SanReader:
        return _in_language(self._loaded().san_readers, language)

    @cython.cfunc
    @cython.final
    def _san_writer(self, language: object) -> SanWriter:
        return _in_language(self._loaded().san_writers, language)

    def san(self, move: Move | Text, language: Text = "en") -> str:
        turn: Move = as_move(move)
        writer: SanWriter = self._san_writer(language)
        start: cython.int = self._turn_start().frame_count
        if not turn:
            return "--"
        play_turn(self._current, self._notation, turn, True)
        try:
            return writer.rewrite_turn(self._current, start)
        finally:
            rewind(self._current, start)

    def variation_san(self, moves: Iterable[Move | Text], language: Text = "en") -> str:
        """The turns from here on, with their numbers: `12... Nf6 13. e5`."""
        words: list[str] = []
        for ply, san in enumerate(self._line_in_san(moves, language), self.ply()):
            if ply % 2 == 0 or not words:
                words.append(f"{ply // 2 + 1}{'...' if ply % 2 else '.'}")
            words.append(san)
        return " ".join(words)

    def _line_in_san(self, moves: Iterable[Move | Text], language: Text) -> list[str]:
        line: Board = self._twin(Board, copy_position(self._turn_start(), False))
        texts = []
        for given in moves:
            move: Move = as_move(given)
            texts.append(line.san(move, language))
            line.push(move)
        return texts

    def parse_san(self, san: Text, language: Text = "en") -> Move:
        self._san_reader(language).play(self._position(), exact_text(san))
        return self._take_back()

    def parse_uci(self, uci: Text) -> Move:
        play_turn(self._position(), self._notation, unchecked_move(uci), True)
        return self._take_back()

    def usi(self, move: Move | Text) -> str:
        """The move as shogi programs write it: `7g7f`, `8h2b+`, `P*5e`."""
        definition = self._loaded().definition
        turn: Move = as_move(move)
        step = self._notation.step(self._notation.code(turn.uci())) if turn else None
        return sfen.as_usi(definition, step)

    def parse_usi(self, usi: Text) -> Move:
        return self.parse_uci(sfen.from_usi(self._loaded().definition, exact_text(usi)))

    def explain(self, move: Move | str, language: Text = "en") -> str | None:
        """Why a turn is refused, in "en" or "nl"; None if it is legal.

        Text may be the turn's own, or SAN with that language's letters or the English ones.
        In mid-turn, give the next step.
        """
        errors = []
        for letters in (checked_language(language), "en"):
            errors.append(self._refusal(move, letters))
            if not isinstance(errors[-1], InvalidMoveError):
                return errors[-1] and errors[-1].reason(language)
        return errors[0].reason(language)

    @cython.cfunc
    @cython.final
    def _refusal(self, move: object, language: str) -> Any:
        position: Position = self._position()
        start: cython.int = position.frame_count
        try:
            if position.status.is_mid_turn:
                Board.push_step(self, str(move), language)
            elif isinstance(move, Move):
                play_turn(position, self._notation, move, True)
            else:
                self._san_reader(language).play(position, exact_text(move))
        except MoveError as error:
            return error
        finally:
            rewind(position, start)
        return None

    # EPD

    def epd(
        self, operations: Mapping[str, Any] | None = None, *, shredder: bool = False, **more: Any
    ) -> str:
        """The FEN without its counters, and then operations such as `bm=[move], id="one"`."""
        if unknown := {"en_passant", "promoted"}.intersection(more):
            # They are options in python-chess, and must not pass for operations.
            raise TypeError(f"epd() has no option {min(unknown)!r}")
        fen = self.shredder_fen() if shredder else self.fen()
        position = fen.rsplit(" ", 2)[0]
        if not (operations or more):
            return position
        return position + epd_operations.write_operations(self, {**(operations or {}), **more})

    def set_epd(self, epd: Text) -> dict[str, Any]:
        """As `set_fen`, and returns the operations."""
        board: Board = Board(split_epd(exact_text(epd)).fen, game=self.rules)
        operations = epd_operations.read_operations(board, epd)
        self._restart(board._current, board.fullmove_number, epd)
        return operations

    @classmethod
    def from_epd(cls, epd: Text, *, game: str | Rules = "chess") -> tuple[Self, dict[str, Any]]:
        board = cls(game=game)
        return board, board.set_epd(epd)

    # One step at a time

    @property
    def legal_steps(self) -> list[Step]:
        """Each extends to a legal turn. Where the rest of the turn is optional, one is `end`."""
        position: Position = self._position()
        return [
            self._notation.step(as_written(position.tables, code, position.status.color))
            for code in legal_codes(position)
        ]

    @property
    def pending_steps(self) -> list[Step]:
        """The steps of the turn that is under way; empty between turns."""
        position: Position = self._standing()
        end: cython.int = position.frame_count
        start: cython.int = turn_start(position, end) if position.status.is_mid_turn else end
        return [self._notation.step(written_at(position, frame)) for frame in range(start, end)]

    def push_step(self, step: Text | Move, language: Text = "en") -> Step:
        """Make one step. A move may also be given in SAN, with the letters of `language`."""
        position: Position = self._position()
        make_room_for_turn(position)
        step = step.uci() if isinstance(step, Move) else step
        if isinstance(step, Step):
            play_step(position, self._notation, step)
        else:
            self._san_reader(language).play_step(
                position, exact_text(step).strip(), exact_text(step), True
            )
        return self._notation.step(written_at(position, position.frame_count - 1))

    def pop_step(self) -> Step:
        """Take back the last step, also if it finished a turn. A null turn comes back as `end`."""
        position: Position = self._position()
        if position.frame_count == 0:
            raise EmptyHistoryError(Message("nothing has been played yet"))
        written: StepCode = written_at(position, position.frame_count - 1)
        unmake_step(position)
        return self._notation.step(written)

    def effects(
        self, step: Text | Move, language: Text = "en", *, orientation: bool = True
    ) -> Effects:
        """What the step would do, with sentences in "en" or "nl". It is read as by `push_step`."""
        Board.push_step(self, step, checked_language(language))
        return effects_in(take_back_reported(self._current, self._notation), language, orientation)

    def prompts(self, language: Text = "en") -> list[Prompt]:
        """What the turn asks for or allows next, other than a move, and why."""
        checked_language(language)
        return [
            Prompt(ask.name, ask.action, ask.sentence.render(language), ask.reason.render(language))
            for ask in asks_in(turn_state(self._position(), self._notation))
        ]

    # Copies

    def copy(self, *, stack: bool | Integer = True) -> Self:
        """With the whole history, or its last `stack` turns. To keep none needs a finished turn."""
        position: Position = copy_position(
            self._standing() if stack else self._between_turns(), bool(stack)
        )
        if stack and stack is not True:
            _keep_last_turns(position, operator.index(stack))
        copy: Any = self._twin(type(self), position)
        if type(self) is not Board:
            getattr(copy, "__dict__", {}).update(getattr(self, "__dict__", {}))
        return copy

    @cython.cfunc
    @cython.final
    def _twin(self, cls: Any, position: Position) -> Any:
        """A board for a copy of this one's position, which may have less history."""
        twin: Board = Board.__new__(cls)
        twin._current, twin._notation, twin._cells = position, self._notation, self._cells
        twin._rules, twin._game = self._rules, self._game
        forgotten: cython.int = self._current.status.turn_count - position.status.turn_count
        twin._first_ply = self._first_ply + forgotten
        twin._counts_from_black = self._counts_from_black
        return twin

    def mirror(self) -> Self:
        """A copy in which the sides have changed places and colours, without history."""
        copy: Any = self.copy(stack=False)
        twin: Board = copy
        twin._adopt(mirroring.mirrored(self._game.definition, self._setup()))
        return copy

    def root(self) -> Self:
        """A copy with every turn taken back."""
        copy: Any = self.copy()
        rewind(shown_position(copy), 0)
        return copy

    def __copy__(self) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        # Text, so that a pickle outlives changes to the core's numbering.
        steps = [move.uci() for move in self.move_stack], list(map(str, self.pending_steps))
        state = self._rules, self.root().fen(), *steps, getattr(self, "__dict__", None)
        return _blank_board, (type(self),), (*state, self._counts_from_black)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        rules, fen, turns, steps, attributes, counts_from_black = state
        Board.__init__(self, game=rules)
        position, fullmove_number = self._game.read_edited(fen)
        self._restart(position, fullmove_number, "")
        self._counts_from_black = counts_from_black
        for turn in turns:
            Board.push(self, unchecked_move(turn))
        for step in steps:
            Board.push_step(self, step)
        if attributes:
            self.__dict__.update(attributes)

    def __eq__(self, other: object) -> bool:
        """The same game, position and counters, by whatever turns."""
        if not isinstance(other, Board):
            return NotImplemented
        return (
            self.position_hash() == other.position_hash() and self._identity() == other._identity()
        )

    def _identity(self) -> tuple[Any, ...]:
        return self._rules, setup_of(self._standing()), self.ply()

    def _repr_svg_(self) -> str:
        from veldheer.render.diagram import svg

        return svg(self)

    def __repr__(self) -> str:
        if self.pending_steps:
            return f"<Board of {self._rules.id} in mid-turn, after {','.join(self.pending_steps)}>"
        return f"Board({self.fen()!r}, game={self._rules.id!r})"


def board_with_warnings(fen: Text, rules: Rules) -> tuple[Board, list[Any]]:
    """For the layers above this one, which report what a FEN drops in their own way."""
    board: Board = Board(game=rules)
    position, fullmove_number, dropped = board._game.read_fen(fen)
    board._restart(position, fullmove_number, fen)
    return board, dropped


@cython.cfunc
def _in_language(by_language: dict[str, Any], language: Any) -> Any:
    return by_language.get(language) or by_language[checked_language(language, NOTATION_LANGUAGES)]


@cython.cfunc
def _keep_last_turns(position: Position, count: Any) -> object:
    if count < 0:
        raise LimitError(Message("a copy keeps 0 turns or more, not {count}", count=count))
    start: cython.int = position.frame_count
    turns_to_forget = position.status.turn_count - count
    while start > 0 and position.frames[start - 1].before.turn_count >= turns_to_forget:
        start -= 1
    steps = [position.frames[frame].step for frame in range(start, position.frame_count)]
    rewind(position, start)
    restart_from(position, position)
    for step in steps:
        make_step(position, step)
    return None


def _blank_board(cls: type[Board]) -> Board:
    return Board.__new__(cls)


@cython.ccall
def position_of(board: Board) -> Position:
    """For the layers above this one; not part of the public interface."""
    return board._position()


@cython.ccall
def shown_position(board: Board) -> Position:
    """The same, only to draw it: edits may have left it unfit for play."""
    return board._standing()
