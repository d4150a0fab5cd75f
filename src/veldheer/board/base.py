# mypy: allow-untyped-decorators, no-warn-return-any
"""What a board says of its position: the pieces, the FEN, check, and the end of the game."""

import operator
import warnings
from typing import Any

import cython

from veldheer.board.cell_names import CellNames
from veldheer.board.fen import sfen
from veldheer.board.fen.pieces import reserve_letters
from veldheer.board.games import Rules
from veldheer.board.move import Notation
from veldheer.board.outcome import Outcome, Termination
from veldheer.board.piece import Piece
from veldheer.board.step import Color, Integer, Text, plain_text
from veldheer.board.turns import require_playable, require_whole_turn
from veldheer.core.attacks import is_king_attacked
from veldheer.core.dead_material import cannot_mate, is_dead_draw
from veldheer.core.endings import (
    GameEnd,
    end_without_steps,
    game_end,
    is_in_check,
    occurrences,
)
from veldheer.core.generate import has_legal_step
from veldheer.core.perft import count_turn_sequences
from veldheer.core.position import ONGOING, Position, position_key, restart_from
from veldheer.core.setup import setup_of
from veldheer.core.tables import NOBODY
from veldheer.core.winnable import might_win
from veldheer.errors import FenWarning, LimitError, VeldheerError
from veldheer.i18n import Message
from veldheer.rules.limits import MAX_GAME_STEPS, MAX_PERFT_DEPTH

_CHECKMATE, _STALEMATE = Termination.CHECKMATE.value, Termination.STALEMATE.value
_MATED_WINS = Termination.MATED_WINS.value


@cython.cclass
class BaseBoard:
    """The first of the classes that `Board` is built up from. It plays no turns."""

    __weakref__: object
    _current: Position
    _notation: Notation
    _cells: CellNames
    _rules: Any
    _game: Any
    # The number of half-moves before the first position, by its move number and side to move.
    _first_ply: cython.longlong
    # Whether the SFEN that set the board up gave Black's turns the odd numbers.
    _counts_from_black: cython.bint
    # If the last edit set `turn`: the position before that, with its history, and its `_first_ply`.
    _before_passing: Any

    @cython.cfunc
    @cython.final
    @cython.inline
    def _standing(self) -> Position:
        """The position, only to look at: edits may have left it unfit for play."""
        if self._current is None:
            raise TypeError("Board.__init__ was not called")
        return self._current

    @cython.cfunc
    @cython.final
    def _between_turns(self) -> Position:
        """The same, between two turns."""
        require_whole_turn(self._standing())
        return self._current

    @cython.cfunc
    @cython.final
    @cython.inline
    def _position(self) -> Position:
        """The position, to play in."""
        if self._current is None or self._current.flaw is not None:
            require_playable(self._standing())
        return self._current

    @cython.cfunc
    @cython.final
    def _turn_start(self) -> Position:
        """The same, between two turns."""
        require_whole_turn(self._position())
        return self._current

    @cython.cfunc
    @cython.final
    @cython.inline
    def _loaded(self) -> Any:
        self._standing()
        return self._game

    # Setting up

    def reset(self) -> None:
        """Back to the game's usual start, without history."""
        game = self._loaded()
        self._restart(game.start, game.start_fullmove_number, game.definition.start)

    def set_fen(self, fen: Text) -> None:
        """Another position of this game, without history. A game with drops also takes SFEN."""
        position, fullmove_number, dropped = self._loaded().read_fen(exact_text(fen))
        warn_of_dropped(dropped)
        self._restart(position, fullmove_number, fen)

    @cython.cfunc
    @cython.final
    def _restart(self, start: Position, fullmove_number: cython.longlong, fen: Any) -> object:
        restart_from(self._standing(), start)
        self._current.flaw, self._before_passing = start.flaw, None
        self._first_ply = 2 * (fullmove_number - 1) + start.status.color
        self._counts_from_black = start.tables.has_drops and sfen.counts_from_black(
            self._loaded().definition, fen
        )
        return None

    # The position

    @property
    def rules(self) -> Rules:
        self._standing()
        return self._rules

    @property
    def halfmove_clock(self) -> int:
        return self._standing().status.clock

    @property
    def fullmove_number(self) -> int:
        return self.ply() // 2 + 1

    def ply(self) -> int:
        """The number of turns since move 1."""
        return self._first_ply + self._standing().status.turn_count

    def fen(self) -> str:
        """With castling rights as in X-FEN, which for chess is the usual KQkq."""
        return self._loaded().fen.write(setup_of(self._between_turns()), self.fullmove_number)

    def shredder_fen(self) -> str:
        """With castling rights as the rooks' files."""
        setup = setup_of(self._between_turns())
        return self._loaded().fen.write(setup, self.fullmove_number, shredder=True)

    def board_fen(self) -> str:
        """The ranks of the FEN, without any pieces off the board."""
        return self._loaded().fen.write_ranks(setup_of(self._current))

    def sfen(self) -> str:
        """The position as shogi programs write it."""
        number = self.ply() + (not self._counts_from_black)
        return sfen.as_sfen(self._loaded().definition, self.fen(), number)

    def position_hash(self) -> int:
        """64 bits, equal for positions that count as the same. It may differ between versions."""
        return position_key(self._standing())

    def piece_at(self, cell: Text) -> Piece | None:
        position: Position = self._standing()
        return self._game.fen.pieces[position.army.at[self._cells.number(cell)]]

    def piece_map(self) -> dict[str, Piece]:
        position: Position = self._standing()
        names, pieces = self._loaded().definition.geometry.names, self._loaded().fen.pieces
        cell: cython.int
        found = {}
        for cell in range(position.tables.cell_count):
            if position.army.at[cell]:
                found[names[cell]] = pieces[position.army.at[cell]]
        return found

    def reserve(self, color: Color) -> str:
        """The letters of that side's captured pieces that can come back; with drops, its hand."""
        counts = setup_of(self._standing()).reserves[side_number(color)]
        return reserve_letters(self._loaded().definition, counts)

    def waiting_piece(self, color: Color) -> str | None:
        """The letter of the piece that was given back to that side and is not yet placed."""
        kind = setup_of(self._standing()).waiting_kind(side_number(color))
        return None if kind is None else self._loaded().definition.kinds[kind].letter

    def __str__(self) -> str:
        geometry = self._loaded().definition.geometry
        symbols = {
            place: str(self.piece_at(name) or ".")
            for place, name in zip(geometry.places, geometry.names, strict=True)
        }
        width = max(map(len, symbols.values()))
        return "\n".join(
            " ".join(symbols.get((x, y), "").ljust(width) for x in range(geometry.columns)).rstrip()
            for y in reversed(range(geometry.rows))
        )

    # Check and the end of the game

    def is_check(self) -> bool:
        """Always False in a game without mate; see `is_king_attacked`."""
        return is_in_check(self._standing())

    def is_king_attacked(self, color: Color) -> bool:
        return is_king_attacked(self._standing(), side_number(color))

    def is_checkmate(self) -> bool:
        return has_ended_in_mate(self._position())

    def is_stalemate(self) -> bool:
        return _is_stuck_by(self._position(), _STALEMATE)

    def is_repetition(self, count: Integer = 3) -> bool:
        """Whether the position at the start of this turn has stood `count` times."""
        position: Position = self._position()
        enough: cython.int = max(0, min(count, MAX_GAME_STEPS))
        return occurrences(position, enough, position.status.turn_count) >= enough

    def is_fivefold_repetition(self) -> bool:
        return self.is_repetition(5)

    def is_fifty_moves(self) -> bool:
        return _has_made_no_progress(self._position(), 100)

    def is_seventyfive_moves(self) -> bool:
        return _has_made_no_progress(self._position(), 150)

    def has_insufficient_material(self, color: Color) -> bool:
        """Whether that side can never mate. Always False in games without this draw."""
        return cannot_mate(self._position(), side_number(color))

    def is_insufficient_material(self) -> bool:
        return is_dead_draw(self._position())

    def can_still_win(self, color: Color) -> bool:
        """False only where it is proved that no series of legal turns lets that side win."""
        return bool(might_win(self._position(), side_number(color)))

    def is_game_over(self, *, claim_draw: bool = False) -> bool:
        return game_end(self._position(), claim_draw).termination != ONGOING

    def outcome(self, *, claim_draw: bool = False) -> Outcome | None:
        """With `claim_draw`, the third repetition and the fiftieth move end the game too."""
        end: GameEnd = game_end(self._position(), claim_draw)
        if end.termination == ONGOING:
            return None
        return Outcome(
            Termination(end.termination), None if end.winner == NOBODY else end.winner == 0
        )

    def result(self, *, claim_draw: bool = False) -> str:
        outcome = self.outcome(claim_draw=claim_draw)
        return outcome.result() if outcome else "*"

    def perft(self, depth: Integer) -> int:
        """The number of sequences of `depth` whole turns."""
        if not 0 <= operator.index(depth) <= MAX_PERFT_DEPTH:
            raise LimitError(Message("the depth must be 0 to {most}", most=MAX_PERFT_DEPTH))
        return count_turn_sequences(self._turn_start(), depth)


@cython.cfunc
def _has_made_no_progress(position: Position, half_moves: cython.int) -> cython.bint:
    is_counted: cython.bint = position.tables.clock_limit != 0
    return is_counted and position.status.clock >= half_moves and has_legal_step(position)


@cython.cfunc
def has_ended_in_mate(position: Position) -> cython.bint:
    return _is_stuck_by(position, _CHECKMATE) or _is_stuck_by(position, _MATED_WINS)


@cython.cfunc
def _is_stuck_by(position: Position, termination: cython.int) -> cython.bint:
    return not has_legal_step(position) and end_without_steps(position).termination == termination


def warn_of_dropped(dropped: list[Any]) -> None:
    for warning in dropped:
        warnings.warn(FenWarning(warning), stacklevel=1)


@cython.ccall
@cython.inline
@cython.exceptval(-1)
def side_number(color: Any) -> cython.int:
    """Anything else would pass for a colour too: "black" is true, and so White."""
    if color is not True and color is not False and color not in (True, False):
        raise VeldheerError(Message("a colour is WHITE or BLACK, not {given}", given=repr(color)))
    return 0 if color else 1


@cython.cfunc
@cython.inline
def exact_text(text: Any) -> str:
    return text if type(text) is str else plain_text(text)
