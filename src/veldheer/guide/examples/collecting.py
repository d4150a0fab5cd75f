"""Exercises for one piece alone: collect the apples, or capture everything, in few moves."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.guide.content import Example
from veldheer.guide.examples.arranged import turns_in
from veldheer.guide.examples.staged import Pieces, army_of, board_with
from veldheer.guide.practice import hand_back, practice_rules
from veldheer.i18n import Joined, Message, Phrase
from veldheer.rules.geometry import BLACK, WHITE, cell_set, cells_in
from veldheer.rules.pieces import State

# For each target, the moves that lead to it from the last. The first that fits the piece is taken.
_Legs = Sequence[int]
_IN_A_ROW: Sequence[_Legs] = ((1, 1, 1), (1, 1), (1,))
_WITH_DETOURS: Sequence[_Legs] = ((1, 2, 2), (2, 2), (1, 2))
_WALKS_A_SHAPE = 12
# The bound on the search for one exercise, in turns followed. What takes longer counts for more.
_MOST_WORK = 30_000
_WORK_A_BOARD, _WORK_A_NEW_TURN = 100, 10


class _Course(NamedTuple):
    pieces: Pieces
    targets: list[int]


class _Turn(NamedTuple):
    text: str
    cell: str
    # The hash of the position that it leads to.
    position: int


class Collecting:
    def __init__(self, rules: Rules) -> None:
        """Raises NoPracticeError."""
        self._rules = practice_rules(rules)
        self._definition = loaded_game(self._rules).definition
        self._geometry = self._definition.geometry
        self._start = Board(game=rules).piece_map()
        # By colour, what stands about for that side to capture or to jump over.
        self._prey = [army_of(rules, 1 - color)[:1] for color in (WHITE, BLACK)]
        self._work = 0

    def in_a_row(self, state: State) -> Example | None:
        """Each apple is one move from the last."""
        return self._example(state, _IN_A_ROW, turns=False, captures=False)

    def with_detours(self, state: State) -> Example | None:
        """Not every move can get an apple."""
        # Rotating makes a way harder to see.
        shapes = _WITH_DETOURS[1:] if self._definition.has_facings else _WITH_DETOURS
        return self._example(state, shapes, turns=True, captures=False)

    def captures(self, state: State) -> Example | None:
        return self._example(state, _IN_A_ROW[:-1], turns=True, captures=True)

    def _example(
        self, state: State, shapes: Iterable[_Legs], *, turns: bool, captures: bool
    ) -> Example | None:
        random, self._work = Random(2 * turns + captures), 0
        for legs in shapes:
            for origin in self._origins(state, random):
                if self._work > _MOST_WORK:
                    # A shorter shape gets a second chance.
                    self._work = _MOST_WORK // 2
                    break
                course = self._walk(state, origin, legs, random, turns=turns, captures=captures)
                board = course and board_with(self._rules, course.pieces, state.color)
                if not (course and board):
                    continue
                targets = tuple(self._geometry.names[cell] for cell in course.targets)
                way = self._shortest(board, targets, sum(legs))
                if way and (len(way) > len(legs)) == (sum(legs) > len(legs)):
                    task = _task(state, len(targets), way, captures=captures)
                    return Example(
                        board.fen(), way[0], ".", task, targets=targets, later=tuple(way[1:])
                    )
        return None

    def _origins(self, state: State, random: Random) -> list[int]:
        """Where it starts in a game, and then any cell from which it can move."""
        letter, color, names = state.kind.letter, state.color == WHITE, self._geometry.cell_named
        homes = [names[cell] for cell, one in self._start.items() if one[:2] == (letter, color)]
        reaches = self._definition.reach[state.number]
        anywhere = [cell for cell, reach in enumerate(reaches) if reach.targets]
        pools = [pool for pool in (homes, anywhere) if pool]
        return [random.choice(pool) for pool in pools for _ in range(_WALKS_A_SHAPE // len(pools))]

    def _walk(
        self, state: State, cell: int, legs: _Legs, random: Random, *, turns: bool, captures: bool
    ) -> _Course | None:
        """A random way by the tables of moves. The search finds out whether it really is one."""
        kind, color, prey = state.kind, state.color, self._prey[state.color]
        pieces, targets, visited = {cell: state}, [], [cell]
        # A promotion would turn it into an exercise for another piece.
        closed = kind.never_on[color] | kind.promotion_zone[color]
        for moves in legs:
            for _ in range(moves):
                reach = self._definition.reach[state.number][cell]
                options = (reach.captures if captures else reach.moves) & ~closed
                options &= ~cell_set([*visited, *pieces])
                # A move that needs a piece to jump over is for those that have no other.
                options = options & ~reach.screened or options
                if not options:
                    return None
                target = self._choice(cell, list(cells_in(options)), len(legs), random)
                needed = [target] * captures + self._screens(state, cell, target, captures)
                if needed and not prey:
                    return None
                pieces |= {at: prey[0] for at in needed if at not in visited}
                visited.append(cell := target)
                if turns and self._definition.has_facings:
                    state = self._turned(state, random)
            targets.append(cell)
        is_straight = len({self._geometry.places[cell][0] for cell in visited}) == 1
        return None if is_straight and sum(legs) > len(legs) else _Course(pieces, targets)

    def _choice(self, origin: int, targets: list[int], count: int, random: Random) -> int:
        """A piece with one way to go must leave room for the other targets."""
        lines = [self._geometry.between(origin, target) for target in targets]
        if len({(*line, target)[0] for line, target in zip(lines, targets, strict=True)}) == 1:
            nearest = sorted(targets, key=lambda cell: len(self._geometry.between(origin, cell)))
            targets = nearest[: len(targets) // count + 1]
        return random.choice(targets)

    def _screens(self, state: State, origin: int, target: int, captures: bool) -> list[int]:
        """Where a piece must stand for this move to go over."""
        reach = self._definition.reach[state.number][origin]
        for path in reach.paths:
            if (path.captures if captures else path.moves) >> target & 1:
                return list(cells_in(path.screen))
        screened = reach.screen_captures if captures else reach.screen_moves
        return self._geometry.between(origin, target)[-1:] if screened >> target & 1 else []

    def _turned(self, state: State, random: Random) -> State:
        facing = state.facing + random.choice((-2, 0, 2))
        return self._definition.state(state.color, state.kind.number, facing) or state

    def _shortest(self, start: Board, targets: Sequence[str], most: int) -> list[str] | None:
        """A breadth-first search over positions and the targets that are left."""
        boards, onward = {0: start}, dict[int, list[_Turn]]()
        ways: dict[tuple[int, frozenset[str]], list[str]] = {(0, frozenset(targets)): []}
        seen = set(ways)
        for to_go in reversed(range(most)):
            ways, last = {}, ways
            for (position, left), way in last.items():
                if position not in onward:
                    onward[position] = list(self._turns(boards[position], boards, bool(way)))
                self._work += len(onward[position])
                if self._work > _MOST_WORK:
                    return None
                for turn in onward[position]:
                    rest = left - {turn.cell} if turn.cell in left else left
                    if not rest:
                        return [*way, turn.text]
                    if len(rest) <= to_go and (turn.position, rest) not in seen:
                        seen.add((turn.position, rest))
                        ways[turn.position, rest] = [*way, turn.text]
        return None

    def _turns(self, board: Board, boards: dict[int, Board], has_moved: bool) -> Iterator[_Turn]:
        """The plainest first. The positions that they lead to are added to `boards`."""
        if has_moved:
            hand_back(board)
        moves = turns_in(board)
        self._work += _WORK_A_BOARD + _WORK_A_NEW_TURN * len(moves)
        for move in moves:
            is_blocking = any((step.facing or 0) % 2 for step in move.steps)
            if move.to_cell and not (move.promotion or is_blocking):
                board.push(move)
                if (position := board.position_hash()) not in boards:
                    boards[position] = board.copy(stack=False)
                board.pop()
                yield _Turn(move.uci(), move.to_cell, position)


def _task(state: State, count: int, way: Sequence[str], *, captures: bool) -> Phrase:
    piece = state.kind.name.definite
    if captures:
        task = [
            Message("Capture all the marked pieces with {piece}. They stand still.", piece=piece)
        ]
    elif count == 1:
        task = [Message("Take {piece} to the apple.", piece=piece)]
    else:
        task = [Message("Collect the apples: land on each of them with {piece}.", piece=piece)]
    if any("=" in turn for turn in way):
        task.append(Message("You will have to rotate it after a move."))
    if len(way) > 1:
        task.append(Message("It can be done in {count} moves.", count=len(way)))
    return Joined(task)
