"""Sets up a small position that shows how one piece moves, or that allows a declaration."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, product

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.core.setup import Setup
from veldheer.errors import InvalidFenError
from veldheer.guide.content import Example
from veldheer.i18n import Message
from veldheer.rules.geometry import BLACK, WHITE, cells_in
from veldheer.rules.parts.bare_king import BareKing
from veldheer.rules.parts.declaration import Declaration
from veldheer.rules.pieces import Kind, State

Pieces = dict[int, State]
# These bound the work on a board where little is possible.
_MOST_ORIGINS = 6
_MOST_TRIES = 12


def finish_turn(board: Board, step: str) -> str:
    """Plays the step and no more after it than the turn demands. Returns the turn's text."""
    board.push_step(step)
    while board.pending_steps:
        steps = board.legal_steps
        board.push_step("end" if "end" in steps else steps[0])
    return board.peek().uci()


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

    def declaration(self) -> Example | None:
        """A position in which White may declare a win, if a simple one comes to hand."""
        definition, declaration = self._definition, self._definition.part(Declaration)
        if declaration is None or definition.king is None:
            return None
        zone = sorted(cells_in(declaration.zone[WHITE]), reverse=True)
        kinds = sorted(self._bystanders, key=lambda kind: -declaration.worth_of(kind))
        states = [definition.facing_forward(WHITE, kind.number) for kind in kinds]
        for origin in zone[:_MOST_ORIGINS]:
            pieces, points = {origin: definition.facing_forward(WHITE, definition.king)}, 0
            for cell in (cell for cell in zone if cell != origin):
                is_poor = points < declaration.points[WHITE]
                fitting = [state for state in states if self._can_stand(state, cell)]
                if fitting and (is_poor or len(pieces) <= declaration.pieces):
                    pieces[cell] = fitting[0 if is_poor else -1]
                    points += declaration.worth_of(pieces[cell].kind)
            for cast in self._casts(pieces, origin):
                board = self._board(cast, WHITE)
                if board and not board.is_game_over() and board.is_legal("win"):
                    task = Message("You have all that it takes. Declare your win.")
                    return Example(board.fen(), "win", "^win$", task, Message("Well done!"))
        return None

    def _merit(self, state: State, cell: int) -> tuple[int, bool, float]:
        x, y = self._geometry.points[cell]
        y = y if state.color == WHITE else self._geometry.height - 1 - y
        off_centre = abs(x - self._geometry.width / 2 + 0.6) + abs(y - self._geometry.height / 3)
        targets = self._definition.reach[state.number][cell].targets
        return targets.bit_count(), not self._definition.is_king(state), -off_centre

    def _can_stand(self, state: State, cell: int) -> bool:
        return not state.kind.barred(state.color) >> cell & 1

    def _bystander(self, color: int, cell: int) -> Pieces:
        if color not in self._accompanied:
            return {}
        states = (self._definition.facing_forward(color, kind.number) for kind in self._bystanders)
        return next(({cell: state} for state in states if self._can_stand(state, cell)), {})

    def _distance(self, cell: int, other: int) -> int:
        (x, y), (other_x, other_y) = self._geometry.points[cell], self._geometry.points[other]
        return (x - other_x) ** 2 + (y - other_y) ** 2

    def _scenes(self, state: State, origin: int) -> Iterator[tuple[Pieces, int]]:
        """The piece with something to capture and to jump over; failing that, with less."""
        reach = self._definition.reach[state.number][origin]

        def preference(target: int) -> tuple[int, int]:
            # Three cells away leaves room to stop short, and shows that it cannot go on.
            return abs(len(self._geometry.between(origin, target)) - 2), -target

        for targets, captures in ((reach.captures, True), (reach.moves, False)):
            for target in sorted(cells_in(targets), key=preference)[:4]:
                pieces = {origin: state} | (
                    self._bystander(state.color ^ 1, target) if captures else {}
                )
                between = self._geometry.between(origin, target)
                slides = reach.slide_captures if captures else reach.slide_moves
                if between and not slides >> target & 1:
                    pieces |= self._bystander(state.color, between[0])
                yield pieces, target

    def _casts(self, pieces: Pieces, origin: int) -> Iterator[Pieces]:
        """The scene with what keeps the game going, such as kings, well out of the way."""
        definition, mover = self._definition, pieces[origin].color
        busy = definition.reach[pieces[origin].number][origin].targets
        height = self._geometry.height
        free = [cell for cell in range(len(self._geometry.names)) if cell not in pieces]

        def spots(color: int) -> list[int]:
            def preference(cell: int) -> tuple[int, int, int]:
                y = self._geometry.points[cell][1]
                from_home = y if color == WHITE else height - 1 - y
                return busy >> cell & 1, from_home, -self._distance(cell, origin)

            return sorted(free, key=preference)

        needed: list[State] = []
        for color in (WHITE, BLACK):
            has_king = color == mover and definition.is_king(pieces[origin])
            if definition.king is not None and not has_king:
                needed.append(definition.facing_forward(color, definition.king))
            # Otherwise the game would be over before or after the capture.
            is_short = definition.part(BareKing) or definition.king is None
            if self._bystanders and is_short and (color != mover or has_king):
                needed.append(definition.facing_forward(color, self._bystanders[0].number))
        homes = spots(WHITE), spots(BLACK)
        for attempt in range(len(free) if needed else 1):
            cast = dict(pieces)
            for state in needed:
                cells = [c for c in homes[state.color] if c not in cast]
                cells = [c for c in cells if self._can_stand(state, c)]
                if cells:
                    shift = attempt if state.color != mover else attempt // 2
                    cast[cells[shift % len(cells)]] = state
            yield cast

    def _board(self, pieces: Pieces, color: int) -> Board | None:
        names = self._geometry.names
        cells = [pieces[cell].number if cell in pieces else 0 for cell in range(len(names))]
        reserves = [[0] * len(self._definition.kinds) for _ in (WHITE, BLACK)]
        setup = Setup(cells, color, reserves, [None] * 4, None, {}, 0)
        try:
            return Board(loaded_game(self._rules).fen.write(setup, 1), game=self._rules)
        except InvalidFenError:
            return None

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
        if (board := self._board(pieces, pieces[origin].color)) is None:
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
        return Example(fen, turn, f"^{''.join(move)}(?![0-9])", task, Message("Well done!"))
