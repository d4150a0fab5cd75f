"""Sets up small positions: how a piece moves, a win in one move, or a part's own exercise."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice, product
from operator import or_

from veldheer.board.board import Board, board_with_warnings
from veldheer.board.games import Rules, loaded_game
from veldheer.core.setup import Setup
from veldheer.errors import InvalidFenError
from veldheer.guide.content import WELL_DONE, Example
from veldheer.i18n import Message
from veldheer.rules.geometry import BLACK, WHITE, cells_in
from veldheer.rules.part import Staging
from veldheer.rules.pieces import Kind, State
from veldheer.rules.primitives import EndCondition, PieceCount

Pieces = dict[int, State]
# These bound the work on a board where little is possible.
_MOST_ORIGINS = 6
_MOST_TRIES = 12
_MOST_CASTS = 3
_MOST_WINNING_MOVES = 40


def finish_turn(board: Board, step: str) -> str:
    """Plays the step and no more after it than the turn demands. Returns the turn's text."""
    board.push_step(step)
    while board.pending_steps:
        steps = board.legal_steps
        board.push_step("end" if "end" in steps else steps[0])
    return board.peek().uci()


def army_of(rules: Rules, color: int) -> list[State]:
    """The kinds that a side starts with, but for the king. The commonest comes first."""
    definition, start = loaded_game(rules).definition, Board(game=rules)
    counts = Counter(p.letter for p in start.piece_map().values() if p.color == (color == WHITE))
    if definition.has_hands:
        counts.update(start.reserve(color == WHITE).upper())
    kinds = (definition.kind_lettered[letter].number for letter, _ in counts.most_common())
    return [definition.facing_forward(color, kind) for kind in kinds if kind != definition.king]


def board_with(
    rules: Rules,
    pieces: Pieces,
    color: int,
    castling: tuple[int | None, int | None] = (None, None),
) -> Board | None:
    """None if the game does not allow that position."""
    game = loaded_game(rules)
    cells = [pieces[cell].number if cell in pieces else 0 for cell in range(len(rules.cells))]
    reserves = [[0] * len(game.definition.kinds) for _ in (WHITE, BLACK)]
    setup = Setup(cells, color, reserves, [*castling, None, None], None, {}, 0)
    try:
        board, warnings = board_with_warnings(game.fen.write(setup, 1), rules)
    except InvalidFenError:
        return None
    return None if warnings else board


def _staged(board: Board, staging: Staging) -> Example | None:
    fen, before = board.fen(), (staging.before,) if staging.before else ()
    for turn in before:
        if board.is_game_over() or not board.is_legal(turn):
            return None
        board.push_uci(turn)
    if board.is_game_over() or (staging.refused and board.is_legal(staging.refused)):
        return None
    accept = f"^{staging.step}(,|$)"
    if not (steps := [step for step in board.legal_steps if re.search(accept, step)]):
        return None
    turn, result = finish_turn(board, steps[0]), staging.result or WELL_DONE
    return Example(fen, turn, accept, staging.task, result, before, staging.refused)


class Stage:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._definition = definition = loaded_game(rules).definition
        self._geometry = definition.geometry
        army = Board(game=rules).piece_map().values()
        counts = Counter(piece.letter for piece in army)
        # The commonest piece makes the least distracting bystander.
        self._bystanders = sorted(
            (kind for kind in definition.kinds if kind.number != definition.king),
            key=lambda kind: (-counts[kind.letter], not kind.blockable),
        )
        letters = {kind.letter for kind in self._bystanders}
        # A side that has only its king gets no company in a diagram either.
        self._accompanied = {WHITE if p.color else BLACK for p in army if p.letter in letters}
        tests = (condition.test for condition in definition.end_conditions)
        self._counts = [test for test in tests if isinstance(test, PieceCount)]
        scarce = {kind for count in self._counts if count.at_most == 0 for kind in count.kinds}
        zones = [count.zone for count in self._counts if count.zone and count.at_least]
        self._goals = [reduce(or_, (zone[color] for zone in zones), 0) for color in (WHITE, BLACK)]
        # Whether the game is over for a side that has no bystander.
        self._needs_company = bool(self._bystanders) and (
            definition.king is None or self._bystanders[0].number in scarce
        )

    def example(
        self, kinds: Iterable[Kind], cells: Iterable[int], color: int = WHITE
    ) -> Example | None:
        """Of these kinds on these cells, the one with most to show. None if none can move."""
        states = [self._definition.facing_forward(color, kind.number) for kind in kinds]
        options = [(s, cell) for cell in cells for s in states if self._can_stand(s, cell)]
        options.sort(key=lambda option: self._merit(*option), reverse=True)
        # A king that is attacked or hemmed in distracts, but is better than no diagram.
        for is_calm, (state, origin) in product((True, False), options[:_MOST_ORIGINS]):
            for pieces, target in self._scenes(state, origin):
                for cast in islice(self._casts(pieces, origin), _MOST_TRIES):
                    if example := self._tried(cast, origin, target, is_calm):
                        return example
        return None

    def staged_example(self, stagings: Iterable[Staging]) -> Example | None:
        """From the first of these in which the turn can be played."""
        for staging in islice(stagings, _MOST_ORIGINS):
            color = BLACK if staging.before else WHITE
            for cast in islice(self._casts(staging.pieces, staging.origin), _MOST_TRIES):
                board = board_with(self._rules, cast, color, staging.castling)
                if board and (example := _staged(board, staging)):
                    return example
        return None

    def board_around(self, pieces: Pieces, origin: int) -> Board | None:
        """These pieces and what else the game needs, with the side on `origin` to play on."""
        casts = islice(self._casts(pieces, origin), _MOST_CASTS)
        return next(self._boards(casts, pieces[origin].color), None)

    def winning_example(self, condition: EndCondition) -> Example | None:
        """One move before White wins by a count of pieces."""
        if not isinstance(count := condition.test, PieceCount):
            return None
        scenes = self._arrivals(count) if count.at_most is None else self._last_captures(count)
        for pieces, origin, target in islice(scenes, _MOST_WINNING_MOVES):
            # The loser's company could be just what keeps the game going.
            casts = (self._casts(pieces, origin, is_lonely=lonely) for lonely in (False, True))
            for board in (b for some in casts for b in self._boards(islice(some, _MOST_TRIES))):
                if example := self._won(board, condition, origin, target):
                    return example
        return None

    def _moves_to(
        self, kinds: Iterable[int], zone: int, *, captures: bool
    ) -> list[tuple[State, int, int]]:
        """White's moves into the zone, with origin and target. The plainest come first."""
        definition = self._definition
        moves = [
            (state, origin, target)
            for state in (definition.facing_forward(WHITE, kind) for kind in kinds)
            for origin, reach in enumerate(definition.reach[state.number])
            if self._can_stand(state, origin)
            for target in cells_in((reach.captures if captures else reach.moves) & zone)
            if self._can_stand(state, target)
        ]
        return sorted(moves, key=lambda m: (self._distance(*m[1:]), self._off_centre(*m[:2])))

    def _arrivals(self, count: PieceCount) -> Iterator[tuple[Pieces, int, int]]:
        """White is one piece short in the zone, and one is about to enter it."""
        zone = count.zone[WHITE] if count.zone else -1
        for captures in (False, True):
            for state, origin, target in self._moves_to(count.kinds, zone, captures=captures):
                if not zone >> origin & 1:
                    pieces = self._scene(state, origin, target, captures)
                    there = self._filled(count, WHITE, count.at_least - 1, {*pieces, target})
                    yield pieces | there, origin, target

    def _last_captures(self, count: PieceCount) -> Iterator[tuple[Pieces, int, int]]:
        """Black has one piece more than the limit, and is about to lose it."""
        definition, zone = self._definition, count.zone[BLACK] if count.zone else -1
        victims = [definition.facing_forward(BLACK, kind) for kind in count.kinds]
        hunters = [kind.number for kind in self._bystanders or definition.kinds]
        for state, origin, target in self._moves_to(hunters, zone, captures=True):
            exposed = (one for one in victims if not definition.shelter(one) >> target & 1)
            if victim := next((one for one in exposed if self._can_stand(one, target)), None):
                pieces = self._scene(state, origin, target, captures=True) | {target: victim}
                spared = self._filled(count, BLACK, count.at_most or 0, set(pieces))
                # White must stay above the limit.
                short = (count.at_most or 0) + (state.kind.number not in count.kinds)
                own = self._filled(count, WHITE, short, {*pieces, *spared})
                yield pieces | spared | own, origin, target

    def _filled(self, count: PieceCount, color: int, amount: int, taken: set[int]) -> Pieces:
        """So many pieces that the count includes."""
        everywhere = range(len(self._geometry.names))
        kinds = [kind for kind in count.kinds if kind != self._definition.king]
        fitting = {
            cell: state
            for cell in (cells_in(count.zone[color]) if count.zone else everywhere)
            for state in (self._definition.facing_forward(color, kind) for kind in kinds)
            if cell not in taken and self._can_stand(state, cell)
        }
        return dict(islice(fitting.items(), max(amount, 0)))

    def _won(
        self, board: Board, condition: EndCondition, origin: int, target: int
    ) -> Example | None:
        fen, names, winning = board.fen(), self._geometry.names, []
        for step in board.legal_steps:
            board.push_step(step)
            outcome = board.outcome()
            if outcome and outcome.winner and outcome.termination.name == condition.reason.name:
                winning.append(step)
            board.pop_step()
        move = names[origin], names[target]
        if not (meant := [step for step in winning if (step.from_cell, step.cell) == move]):
            return None
        task = Message("Win in one move: go from {origin} to {cell}.", origin=move[0], cell=move[1])
        accept = f"^({'|'.join(map(re.escape, winning))})$"
        return Example(fen, str(meant[0]), accept, task)

    def _off_centre(self, state: State, cell: int) -> float:
        x, y = self._geometry.places[cell]
        y = y if state.color == WHITE else self._geometry.rows - 1 - y
        return abs(x - self._geometry.columns / 2 + 0.6) + abs(y - self._geometry.rows / 3)

    def _merit(self, state: State, cell: int) -> tuple[int, bool, float]:
        targets = self._definition.reach[state.number][cell].targets
        return (
            targets.bit_count(),
            not self._definition.is_king(state),
            -self._off_centre(state, cell),
        )

    def _can_stand(self, state: State, cell: int) -> bool:
        return not state.kind.barred(state.color) >> cell & 1

    def _bystander(self, color: int, cell: int) -> Pieces:
        if color not in self._accompanied:
            return {}
        states = (self._definition.facing_forward(color, kind.number) for kind in self._bystanders)
        return next(({cell: state} for state in states if self._can_stand(state, cell)), {})

    def _distance(self, cell: int, other: int) -> int:
        (x, y), (other_x, other_y) = self._geometry.places[cell], self._geometry.places[other]
        return (x - other_x) ** 2 + (y - other_y) ** 2

    def _scenes(self, state: State, origin: int) -> Iterator[tuple[Pieces, int]]:
        """The piece with something to capture and to jump over; failing that, with less."""
        reach = self._definition.reach[state.number][origin]

        def preference(target: int) -> tuple[int, int]:
            # Three cells away leaves room to stop short, and shows that it cannot go on.
            return abs(len(self._geometry.between(origin, target)) - 2), -target

        for targets, captures in ((reach.captures, True), (reach.moves, False)):
            for target in sorted(cells_in(targets), key=preference)[:4]:
                yield self._scene(state, origin, target, captures), target

    def _scene(self, state: State, origin: int, target: int, captures: bool) -> Pieces:
        reach = self._definition.reach[state.number][origin]
        pieces = {origin: state} | (self._bystander(state.color ^ 1, target) if captures else {})
        between = self._geometry.between(origin, target)
        slides = reach.slide_captures if captures else reach.slide_moves
        paths = [p for p in reach.paths if (p.captures if captures else p.moves) >> target & 1]
        if paths:
            for screen in cells_in(paths[0].screen):
                pieces |= self._bystander(state.color, screen)
        elif between and not slides >> target & 1:
            pieces |= self._bystander(state.color, between[0])
        return pieces

    def _casts(self, pieces: Pieces, origin: int, *, is_lonely: bool = False) -> Iterator[Pieces]:
        """The scene with what keeps the game going, such as kings, well out of the way."""
        definition, mover = self._definition, pieces[origin].color
        busy = definition.reach[pieces[origin].number][origin].targets
        height = self._geometry.rows
        free = [cell for cell in range(len(self._geometry.names)) if cell not in pieces]

        def spots(color: int) -> list[int]:
            def preference(cell: int) -> tuple[int, int, int]:
                y = self._geometry.places[cell][1]
                from_home = y if color == WHITE else height - 1 - y
                return (
                    (busy | self._goals[color]) >> cell & 1,
                    from_home,
                    -self._distance(cell, origin),
                )

            return sorted(free, key=preference)

        needed: list[State] = []
        for color in (WHITE, BLACK):
            has_king = any(s.color == color and definition.is_king(s) for s in pieces.values())
            if definition.king is not None and color in definition.crowned and not has_king:
                needed.append(definition.facing_forward(color, definition.king))
            # Otherwise the game would be over before or after the capture.
            if self._needs_company and (has_king if color == mover else not is_lonely):
                needed.append(definition.facing_forward(color, self._bystanders[0].number))
            if color == mover or not is_lonely:
                # The opponent's pieces in the scene are there to be captured.
                staying = [*pieces.values()] if color == mover else []
                needed += self._survivors(color, [*staying, *needed])
        homes = spots(WHITE), spots(BLACK)
        for attempt in range(len(free) if needed else 1):
            cast = dict(pieces)
            for state in needed:
                cells = [c for c in homes[state.color] if c not in cast]
                cells = [c for c in cells if self._can_stand(state, c)]
                if definition.is_king(state):
                    # A king that is confined to a palace must not be shown outside it.
                    within = reduce(or_, (one.targets for one in definition.reach[state.number]))
                    cells = [c for c in cells if within >> c & 1] or cells
                if cells:
                    shift = attempt if state.color != mover else attempt // 2
                    cast[cells[shift % len(cells)]] = state
            yield cast

    def _survivors(self, color: int, present: list[State]) -> Iterator[State]:
        """What a side needs besides, so that it has not run out of any pieces."""
        kinds = [state.kind.number for state in present if state.color == color]
        for count in self._counts:
            if count.at_most is None or count.zone or color not in count.sides:
                continue
            counted = [kind.number for kind in self._bystanders if kind.number in count.kinds]
            for group in [[kind] for kind in counted] if count.is_for_each else [counted]:
                while group and sum(kind in group for kind in kinds) <= count.at_most:
                    kinds.append(group[0])
                    yield self._definition.facing_forward(color, group[0])

    def _boards(self, casts: Iterable[Pieces], color: int = WHITE) -> Iterator[Board]:
        """Those in which that side can play on."""
        boards = (board_with(self._rules, cast, color) for cast in casts)
        return (board for board in boards if board and not board.is_game_over())

    def _is_calm(self, board: Board, pieces: Pieces, origin: int) -> bool:
        """No king is attacked, and a king that is shown may take every step."""
        names, state = self._geometry.names, pieces[origin]
        if any(map(board.is_king_attacked, (True, False))):
            return False
        if not self._definition.is_king(state):
            return True
        allowed = {step.cell for step in board.legal_steps if step.from_cell == names[origin]}
        steps = cells_in(self._definition.reach[state.number][origin].leap_moves)
        return all(names[cell] in allowed for cell in steps if cell not in pieces)

    def _tried(self, pieces: Pieces, origin: int, target: int, is_calm: bool) -> Example | None:
        if (board := board_with(self._rules, pieces, pieces[origin].color)) is None:
            return None
        fen, names = board.fen(), self._geometry.names
        move = names[origin], names[target]
        step = next((s for s in board.legal_steps if (s.from_cell, s.cell) == move), None)
        if step is None or board.is_game_over():
            return None
        if is_calm and not self._is_calm(board, pieces, origin):
            return None
        piece = pieces[origin].kind.name.definite
        task = (
            Message(
                "Try {piece} on {cell}. Can you capture the piece on {target}?",
                piece=piece,
                cell=names[origin],
                target=names[target],
            )
            if target in pieces
            else Message(
                "Move {piece} from {cell} to {target}.",
                piece=piece,
                cell=names[origin],
                target=names[target],
            )
        )
        turn = finish_turn(board, step)
        return Example(fen, turn, f"^{''.join(move)}(?![0-9])", task)
