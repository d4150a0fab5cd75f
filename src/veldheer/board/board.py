# mypy: allow-untyped-decorators, no-warn-return-any
"""The board: a position of any game, with the turns that led to it."""

import operator
import warnings
from collections.abc import Iterable
from typing import Any, Self

import cython

from veldheer.board.effects import Effects, Prompt, asks_in, effects_in
from veldheer.board.explain import refusals
from veldheer.board.fen import sfen
from veldheer.board.fen.pieces import reserve_letters
from veldheer.board.games import Rules, loaded_game, rules_for
from veldheer.board.move import Move, Notation, unchecked_move
from veldheer.board.outcome import Outcome, Termination
from veldheer.board.piece import Piece
from veldheer.board.san import San
from veldheer.board.step import NULL_TEXT, Integer, Step, Text, plain_text
from veldheer.board.turns import (
    LegalMoves,
    legal_codes,
    make_room_for_turn,
    play_turn,
    require_whole_turn,
    rewind,
    step_refusal,
    try_step,
    turn_between,
    turn_start,
    turn_state,
    written_at,
)
from veldheer.core.attacks import is_king_attacked
from veldheer.core.endings import (
    GameEnd,
    cannot_mate,
    end_without_steps,
    game_end,
    is_dead_draw,
    is_in_check,
    occurrences,
)
from veldheer.core.generate import as_written, has_legal_step
from veldheer.core.make import make_step, unmake_step
from veldheer.core.perft import count_turn_sequences
from veldheer.core.position import (
    ONGOING,
    Position,
    copy_position,
    draw_clock,
    position_key,
    restart_from,
)
from veldheer.core.report import report_on
from veldheer.core.setup import setup_of
from veldheer.core.steps import NULL_TURN, StepCode, bare_code
from veldheer.core.tables import NOBODY
from veldheer.core.winnable import might_win
from veldheer.errors import (
    EmptyHistoryError,
    FenWarning,
    InvalidMoveError,
    LimitError,
    MoveError,
    VeldheerError,
    checked_language,
)
from veldheer.i18n import Message, quoted
from veldheer.rules.limits import MAX_GAME_STEPS, MAX_PERFT_DEPTH
from veldheer.rules.report import Ask, Report

_CHECKMATE, _STALEMATE = Termination.CHECKMATE.value, Termination.STALEMATE.value


@cython.cclass
class Board:
    """Board(fen=None, *, game="chess"): `game` is a built-in game's id, or `load_rules(path)`."""

    __weakref__: object
    _current: Position
    _notation: Notation
    _rules: Any
    _game: Any
    # The number of half-moves before the first position, by its move number and side to move.
    _first_ply: cython.longlong
    # Whether the SFEN that set the board up gave Black's turns the odd numbers.
    _counts_from_black: cython.bint

    def __init__(self, fen: Text | None = None, *, game: str | Rules = "chess") -> None:
        rules = rules_for(game)
        loaded = loaded_game(rules)
        self._current, self._notation = copy_position(loaded.start, False), loaded.notation
        self._rules, self._game = rules, loaded
        if fen is None:
            self.reset()
        else:
            self.set_fen(fen)

    @cython.cfunc
    @cython.final
    @cython.inline
    def _position(self) -> Position:
        if self._current is None:
            raise TypeError("Board.__init__ was not called")
        return self._current

    @cython.cfunc
    @cython.final
    def _turn_start(self) -> Position:
        """The position, which must be between two turns."""
        require_whole_turn(self._position())
        return self._current

    @cython.cfunc
    @cython.final
    @cython.inline
    def _loaded(self) -> Any:
        self._position()
        return self._game

    # Setting up

    @classmethod
    def from_chess960_pos(cls, scharnagl: Integer) -> Self:
        """The Chess960 start with this number, 0 to 959."""
        rules = rules_for("chess960")
        return cls(rules.start_fen(scharnagl), game=rules)

    def reset(self) -> None:
        """Back to the game's usual start, without history."""
        game = self._loaded()
        self._restart(game.start, game.start_fullmove_number, game.definition.start)

    def set_fen(self, fen: Text) -> None:
        """Another position of this game, without history. A game with drops also takes SFEN."""
        position, fullmove_number, dropped = self._loaded().read_fen(_exact(fen))
        for warning in dropped:
            warnings.warn(FenWarning(warning), stacklevel=1)
        self._restart(position, fullmove_number, fen)

    @cython.cfunc
    @cython.final
    def _restart(self, start: Position, fullmove_number: cython.longlong, fen: Any) -> object:
        restart_from(self._position(), start)
        self._first_ply = 2 * (fullmove_number - 1) + start.status.color
        self._counts_from_black = start.tables.has_drops and sfen.counts_from_black(
            self._loaded().definition, fen
        )
        return None

    # The position

    @property
    def rules(self) -> Rules:
        self._position()
        return self._rules

    @property
    def turn(self) -> bool:
        """True if White is to move. It changes only when a turn ends."""
        return self._position().status.color == 0

    @property
    def halfmove_clock(self) -> int:
        return self._position().status.clock

    @property
    def fullmove_number(self) -> int:
        return self.ply() // 2 + 1

    def ply(self) -> int:
        """The number of turns since move 1."""
        return self._first_ply + self._position().status.turn_count

    def fen(self) -> str:
        """With castling rights as in X-FEN, which for chess is the usual KQkq."""
        return self._loaded().fen.write(setup_of(self._turn_start()), self.fullmove_number)

    def shredder_fen(self) -> str:
        """With castling rights as the rooks' files."""
        setup = setup_of(self._turn_start())
        return self._loaded().fen.write(setup, self.fullmove_number, shredder=True)

    def sfen(self) -> str:
        """The position as shogi programs write it."""
        number = self.ply() + (not self._counts_from_black)
        return sfen.as_sfen(self._loaded().definition, self.fen(), number)

    def position_hash(self) -> int:
        """64 bits, equal for positions that count as the same. It may differ between versions."""
        return position_key(self._position())

    def piece_at(self, cell: Text) -> Piece | None:
        definition = self._loaded().definition
        if cell not in definition.geometry.cell_named:
            raise VeldheerError(Message("the board has no cell {cell}", cell=quoted(cell)))
        state = self._position().army.at[definition.geometry.cell_named[cell]]
        return self._loaded().fen.pieces[state]

    def piece_map(self) -> dict[str, Piece]:
        position: Position = self._position()
        names, pieces = self._loaded().definition.geometry.names, self._loaded().fen.pieces
        cell: cython.int
        found = {}
        for cell in range(position.tables.cell_count):
            if position.army.at[cell]:
                found[names[cell]] = pieces[position.army.at[cell]]
        return found

    def reserve(self, color: bool) -> str:
        """The letters of that side's captured pieces that can come back; with drops, its hand."""
        counts = setup_of(self._position()).reserves[not color]
        return reserve_letters(self._loaded().definition, counts)

    def waiting_piece(self, color: bool) -> str | None:
        """The letter of the piece that was given back to that side and is not yet placed."""
        kind = setup_of(self._position()).waiting_kind(0 if color else 1)
        return None if kind is None else self._loaded().definition.kinds[kind].letter

    # Whole turns

    @property
    def legal_moves(self) -> LegalMoves:
        return LegalMoves.__new__(LegalMoves, self._turn_start(), self._notation)  # type: ignore[call-arg]

    def is_legal(self, move: Move | Text) -> bool:
        return move in self.legal_moves

    def push(self, move: Move) -> None:
        """Play a legal turn. Raises IllegalMoveError for any other."""
        play_turn(self._position(), self._notation, move, True)

    def push_uci(self, uci: Text) -> Move:
        play_turn(self._position(), self._notation, unchecked_move(uci), True)
        return self._last_turn()

    def push_san(self, san: Text, language: Text = "en") -> Move:
        """`language` gives the piece letters: "en", "nl" or "de"."""
        self._san(language).play(self._position(), _exact(san))
        return self._last_turn()

    def push_usi(self, usi: Text) -> Move:
        return self.push_uci(sfen.from_usi(self._loaded().definition, _exact(usi)))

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
        move: Move = self._last_turn()
        rewind(self._current, turn_start(self._current, self._current.frame_count))
        return move

    def peek(self) -> Move:
        return self._last_turn()

    @cython.cfunc
    @cython.final
    def _last_turn(self) -> Move:
        end: cython.int = self._turn_start().frame_count
        if end == 0:
            raise EmptyHistoryError(Message("nothing has been played yet"))
        return turn_between(self._current, self._notation, turn_start(self._current, end), end)

    @property
    def move_stack(self) -> list[Move]:
        """A new list of the finished turns."""
        position: Position = self._position()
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
    def _san(self, language: object) -> San:
        return self._loaded().sans.get(language) or self._loaded().san(language)

    def san(self, move: Move, language: Text = "en") -> str:
        writer: San = self._san(language)
        start: cython.int = self._turn_start().frame_count
        if not move:
            return "--"
        play_turn(self._current, self._notation, move, True)
        try:
            return writer.rewrite_turn(self._current, start)
        finally:
            rewind(self._current, start)

    def parse_san(self, san: Text, language: Text = "en") -> Move:
        self._san(language).play(self._position(), _exact(san))
        return self.pop()

    def parse_uci(self, uci: Text) -> Move:
        play_turn(self._position(), self._notation, unchecked_move(uci), True)
        return self.pop()

    def usi(self, move: Move) -> str:
        """The move as shogi programs write it: `7g7f`, `8h2b+`, `P*5e`."""
        definition = self._loaded().definition
        step = self._notation.step(self._notation.code(move.uci())) if move else None
        return sfen.as_usi(definition, step)

    def parse_usi(self, usi: Text) -> Move:
        return self.parse_uci(sfen.from_usi(self._loaded().definition, _exact(usi)))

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
                self.push_step(str(move), language)
            elif isinstance(move, Move):
                play_turn(position, self._notation, move, True)
            else:
                self._san(language).play(position, _exact(move))
        except MoveError as error:
            return error
        finally:
            rewind(position, start)
        return None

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
        position: Position = self._position()
        end: cython.int = position.frame_count
        start: cython.int = turn_start(position, end) if position.status.is_mid_turn else end
        return [self._notation.step(written_at(position, frame)) for frame in range(start, end)]

    def push_step(self, step: Text | Move, language: Text = "en") -> Step:
        """Make one step. A move may also be given in SAN, with the letters of `language`."""
        position: Position = self._position()
        make_room_for_turn(position)
        step = step.uci() if isinstance(step, Move) else step
        if isinstance(step, Step):
            written: StepCode = self._notation.code(step)
            if not try_step(position, written, True):
                raise refusals.illegal(step, step_refusal(position, self._notation, written, True))
        else:
            self._san(language).play_step(position, _exact(step).strip(), _exact(step), True)
        return self._notation.step(written_at(position, position.frame_count - 1))

    def pop_step(self) -> Step:
        """Take back the last step, also if it finished a turn. A null turn comes back as `end`."""
        position: Position = self._position()
        if position.frame_count == 0:
            raise EmptyHistoryError(Message("nothing has been played yet"))
        written: StepCode = written_at(position, position.frame_count - 1)
        unmake_step(position)
        return self._notation.step(written)

    def effects(self, step: Text | Move, language: Text = "en") -> Effects:
        """What the step would do, with sentences in "en" or "nl". It is read as by `push_step`."""
        Board.push_step(self, step, checked_language(language))
        return effects_in(_taken_back(self), language)

    def prompts(self, language: Text = "en") -> list[Prompt]:
        """What the turn asks for or allows next, other than a move, and why."""
        checked_language(language)
        return [
            Prompt(ask.name, ask.action, ask.sentence.render(language), ask.reason.render(language))
            for ask in asks_of(self)
        ]

    # Check and the end of the game

    def is_check(self) -> bool:
        """Always False in a game without mate; see `is_king_attacked`."""
        return is_in_check(self._position())

    def is_king_attacked(self, color: bool) -> bool:
        return is_king_attacked(self._position(), 0 if color else 1)

    def is_checkmate(self) -> bool:
        return _is_stuck_by(self._position(), _CHECKMATE)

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
        return draw_clock(self._position()) >= 100 and has_legal_step(self._current)

    def is_seventyfive_moves(self) -> bool:
        return draw_clock(self._position()) >= 150 and has_legal_step(self._current)

    def has_insufficient_material(self, color: bool) -> bool:
        """Whether that side can never mate. Always False in games without this draw."""
        return cannot_mate(self._position(), 0 if color else 1)

    def is_insufficient_material(self) -> bool:
        return is_dead_draw(self._position())

    def can_still_win(self, color: bool) -> bool:
        """False only where it is proved that no series of legal turns lets that side win."""
        return bool(might_win(self._position(), 0 if color else 1))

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

    # Copies

    def copy(self, *, stack: bool = True) -> Self:
        """Without `stack`, the copy has no history; that needs a finished turn."""
        position: Position = self._position() if stack else self._turn_start()
        copy: Any = Board.__new__(type(self))
        twin: Board = copy
        twin._current, twin._notation = copy_position(position, stack), self._notation
        twin._rules, twin._game = self._rules, self._game
        twin._first_ply = self._first_ply if stack else self.ply()
        twin._counts_from_black = self._counts_from_black
        if type(self) is not Board:
            getattr(copy, "__dict__", {}).update(getattr(self, "__dict__", {}))
        return copy

    def root(self) -> Self:
        """A copy with every turn taken back."""
        copy: Any = self.copy()
        rewind(position_of(copy), 0)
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
        Board.__init__(self, fen, game=rules)
        self._counts_from_black = counts_from_black
        for turn in turns:
            if turn == NULL_TEXT:
                Board.push_null(self)
            else:
                Board.push_uci(self, turn)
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
        return self._rules, setup_of(self._position()), self.ply()

    def __str__(self) -> str:
        geometry = self._loaded().definition.geometry
        symbols = {
            point: str(self.piece_at(name) or ".")
            for point, name in zip(geometry.points, geometry.names, strict=True)
        }
        width = max(map(len, symbols.values()))
        return "\n".join(
            " ".join(symbols.get((x, y), "").ljust(width) for x in range(geometry.width)).rstrip()
            for y in reversed(range(geometry.height))
        )

    def _repr_svg_(self) -> str:
        from veldheer.render.diagram import svg

        return svg(self)

    def __repr__(self) -> str:
        if self.pending_steps:
            return f"<Board of {self._rules.id} in mid-turn, after {','.join(self.pending_steps)}>"
        return f"Board({self.fen()!r}, game={self._rules.id!r})"


@cython.cfunc
def _is_stuck_by(position: Position, termination: cython.int) -> cython.bint:
    return not has_legal_step(position) and end_without_steps(position).termination == termination


@cython.cfunc
@cython.inline
def _exact(text: Any) -> str:
    return text if type(text) is str else plain_text(text)


def board_with_warnings(fen: Text, rules: Rules) -> tuple[Board, list[Any]]:
    """For the layers above this one, which report what a FEN drops in their own way."""
    board: Board = Board(game=rules)
    position, fullmove_number, dropped = board._game.read_fen(fen)
    board._restart(position, fullmove_number, fen)
    return board, dropped


def asks_of(board: Board) -> list[Ask]:
    return asks_in(turn_state(board._position(), board._notation))


def legal_reports(board: Board) -> list[Report]:
    """In the order of `legal_steps`."""
    position: Position = board._position()
    make_room_for_turn(position)
    definition = board._notation.definition
    return [report_on(position, code, definition) for code in legal_codes(position)]


def play_reported(board: Board, steps: Iterable[Text]) -> list[Report]:
    """Make the steps, and report on each."""
    reports = []
    for step in steps:
        Board.push_step(board, step)
        code: StepCode = board._current.frames[board._current.frame_count - 1].step
        reports.append(_taken_back(board))
        make_step(board._current, code)
    return reports


def play_reported_turn(board: Board, steps: Iterable[Text]) -> list[Report]:
    """The same for a whole turn, with the `end` that its text leaves out."""
    reports = play_reported(board, steps)
    return (
        reports + play_reported(board, ["end"]) if board._position().status.is_mid_turn else reports
    )


@cython.cfunc
def _taken_back(board: Board) -> Any:
    """Take back the last step, and report on it."""
    position: Position = board._position()
    unmake_step(position)
    step: StepCode = position.frames[position.frame_count].step
    return report_on(position, step, board._notation.definition)


def _blank_board(cls: type[Board]) -> Board:
    return Board.__new__(cls)


@cython.ccall
def position_of(board: Board) -> Position:
    """For the layers above this one; not part of the public interface."""
    return board._position()
