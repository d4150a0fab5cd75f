"""Plays a record's moves as they are read, and builds the game's tree."""

from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.move import Move
from veldheer.errors import IllegalMoveError, MoveError
from veldheer.i18n import Message, quoted
from veldheer.records import comments, wording
from veldheer.records.fault import RecordFault
from veldheer.records.game import Game, begin_game
from veldheer.records.limits import MAX_NESTING, MAX_TURNS
from veldheer.records.node import GameNode, attach_node
from veldheer.records.setup_tags import setup_tags
from veldheer.records.shogi import endings
from veldheer.records.shogi.endings import Verdict
from veldheer.records.shogi.moves import WrittenMove, turn_text
from veldheer.records.shogi.notes import Notes
from veldheer.records.shogi.position import Square
from veldheer.records.shogi.remarks import Remarks

_DECLARATION = "win"


class _Place(NamedTuple):
    node: GameNode
    # How many variations deep PGN writes it.
    depth: int
    target: Square | None


class _Foul(NamedTuple):
    """An illegal move. It is a fault, unless the record goes on to say that it lost the game."""

    fault: RecordFault
    mover: bool


class Tree:
    """Raises RecordFault. `last_target` is where the move before the first one went."""

    def __init__(
        self,
        start: Board,
        tags: dict[str, str],
        remarks: Remarks,
        notes: Notes,
        last_target: Square | None = None,
    ) -> None:
        tags |= setup_tags(start)
        self._game, self._board = begin_game(start.copy(), tags), start
        self._tags, self._remarks, self._notes = tags, remarks, notes
        self._path = [_Place(self._game, 0, last_target)]
        self._comments: dict[GameNode, Remarks] = {}
        self._times: dict[GameNode, float] = {}
        self._turn_count = 0
        self._is_main_line, self._is_branching = True, False
        self._foul: _Foul | None = None
        self._verdict = Verdict()

    @property
    def last_target(self) -> Square | None:
        return self._path[-1].target

    @property
    def length(self) -> int:
        """The number of moves written on the way to here."""
        return len(self._path) - 1 + bool(self._foul)

    @property
    def has_ended(self) -> bool:
        return self._verdict != Verdict()

    def play(self, move: WrittenMove | None) -> None:
        """None skips a turn."""
        if self._foul:
            raise self._foul.fault
        if self.has_ended:
            raise self._notes.fault(Message("the moves go on after the result"))
        try:
            if move is None:
                self._board.push_null()
            else:
                self._board.push_uci(turn_text(self._board, move))
        except MoveError as error:
            text = quoted(move.text if move else "--")[1:-1]
            fault = self._notes.fault(wording.refusal(text, error))
            if not isinstance(error, IllegalMoveError):
                raise fault from None
            mover = self._board.turn if move is None or move.color is None else move.color
            self._foul = _Foul(fault, mover)
        else:
            self._add(self._board.peek(), move.target if move else None)

    def set_time(self, seconds: float) -> None:
        """What the last move took."""
        node = self._path[-1].node
        if node.parent is not None and not (self._foul or self.has_ended):
            self._times.setdefault(node, seconds)

    def end(self, ending: endings.StopReason | None, winner: bool | None = None) -> None:
        """A record may say it twice. Then the first reason counts, and a winner who is named."""
        earlier, turn = self._verdict, self._board.turn
        later = Verdict(ending, winner, self._notes.line)
        results = earlier.result(turn), later.result(turn)
        if results[0] == "*" and results[1] != "*":
            self._verdict = later
        elif earlier.winner is None:
            self._verdict = Verdict(earlier.ending or ending, winner, later.line)
        if "*" not in results and len(set(results)) > 1 and earlier.ending not in endings.FOULS:
            cause = Message(
                "the record gives the result as {first} and as {second}; {kept} is kept",
                first=results[0],
                second=results[1],
                kept=self._verdict.result(turn),
            )
            self._notes.warn(cause)

    def overrule(self, ending: endings.StopReason | None, winner: bool | None) -> None:
        """A referee's word counts, whatever a player has claimed before."""
        self._verdict = Verdict(ending, winner, self._notes.line)

    def branch(self, length: int) -> None:
        """Start a variation after this many moves of the line that was read last."""
        self._close_line()
        if not 0 <= length < len(self._path):
            raise self._notes.fault(Message("a variation must follow the move it replaces"))
        while len(self._path) > length + 1:
            self._path.pop()
            self._board.pop()
        self._is_main_line, self._is_branching = False, True

    def finish(self) -> Game:
        self._close_line()
        for node, remarks in self._comments.items():
            node.comment = remarks.take()
        # Programs that keep no time write zeros.
        if any(self._times.values()):
            for node, seconds in self._times.items():
                node.comment = f"{node.comment} {comments.elapsed_command(seconds)}"
        return self._game

    def _add(self, move: Move, target: Square | None) -> None:
        parent = self._path[-1]
        if self._is_branching and parent.node.is_end():
            # It must not lengthen a line that has ended, so it starts one move earlier.
            if parent.node.move is not None:
                self._path.pop()
                self._attach(parent.node.move, parent.target)
            elif self._tags["Result"] != "*":
                raise self._notes.fault(Message("a variation must follow the move it replaces"))
        self._is_branching = False
        if self._path[-1].node.is_end():
            self._flush_remarks()
        self._attach(move, target)
        self._path[-1].node.starting_comment = self._remarks.take()

    def _attach(self, move: Move, target: Square | None) -> None:
        parent = self._path[-1]
        depth = parent.depth + (not parent.node.is_end())
        self._turn_count += 1
        if self._turn_count > MAX_TURNS:
            raise self._notes.fault(Message("a game has at most {most} turns", most=MAX_TURNS))
        if depth > MAX_NESTING:
            cause = Message("variations are nested more than {most} deep", most=MAX_NESTING)
            raise self._notes.fault(cause)
        self._path.append(_Place(attach_node(parent.node, move), depth, target))

    def _flush_remarks(self) -> None:
        if text := self._remarks.take():
            self._comments.setdefault(self._path[-1].node, Remarks(self._notes)).add(text)

    def _close_line(self) -> None:
        verdict = self._with_foul(self._foul) if self._foul else self._verdict
        result = verdict.result(self._board.turn)
        if verdict.ending == endings.DECLARATION and verdict.winner in (None, self._board.turn):
            self._declare(verdict.line)
        if self._is_main_line:
            self._tags |= endings.result_tags(verdict, result, self._board, self._notes)
        elif result != "*" and not (self._is_branching or self._foul):
            self._remarks.add(f"({verdict.ending.name}, {result})" if verdict.ending else result)
        self._flush_remarks()
        self._foul, self._verdict = None, Verdict()

    def _with_foul(self, foul: _Foul) -> Verdict:
        ending, winner, line = self._verdict
        if winner == foul.mover or (winner is None and ending not in endings.FOULS):
            raise foul.fault
        cause = Message("{fault}; it lost the game, and is left out", fault=foul.fault.cause)
        self._notes.warn(cause, foul.fault.offset)
        self._remarks.add(str(cause))
        return Verdict(endings.LOSS_BY_FOUL, not foul.mover, line)

    def _declare(self, line: int) -> None:
        try:
            move = self._board.push_uci(_DECLARATION)
        except MoveError as error:
            # Other rules for entering kings are in use too.
            cause = Message(
                "the declaration does not hold here, but its result is kept: {reason}",
                reason=error.cause,
            )
            self._notes.warn(cause, line)
        else:
            self._add(move, None)
