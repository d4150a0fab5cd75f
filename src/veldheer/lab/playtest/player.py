"""The engine without its threads, clocks and lines, which cost as much as a short search."""

from veldheer.board.board import Board, position_of
from veldheer.board.games import Rules, loaded_game
from veldheer.engine.deepening import Finding, deepen
from veldheer.engine.engine import new_searcher, new_table
from veldheer.engine.knowledge import knowledge_from
from veldheer.engine.limit import Limit
from veldheer.engine.weights import Weights
from veldheer.lab.match.players.player import Reply

# Games differ because the player misjudges each position by up to so many points, at random.
# Unlike a random turn, that gives away no piece and overlooks no win.
VARIED_TURNS, OPENING_NOISE, _LATER_NOISE = 8, 50, 8
# The first depth sees a win at once, so it may take more than the asked nodes.
_FIRST_DEPTH_NODES = 100_000
_NODES_A_MEGABYTE, _MOST_MEGABYTES = 10_000, 64


class QuickPlayer:
    """A `Player` for one game's rules. It may play both sides."""

    def __init__(self, rules: Rules, weights: Weights | None, nodes: int) -> None:
        self._table = new_table(min(1 + nodes // _NODES_A_MEGABYTE, _MOST_MEGABYTES))
        self.searcher = new_searcher(rules, knowledge_from(rules, weights), self._table)
        self._game = loaded_game(rules)
        self._has_searched = False
        self._seed = 0
        self._first_ply: int | None = None

    def new_game(self, rules: Rules, seed: int) -> None:
        if self._has_searched:
            self._table.clear()
            self.searcher.forget()
        self._has_searched, self._seed, self._first_ply = False, seed, None

    def reply(self, board: Board, limit: Limit | None, deadline: float) -> Reply:
        assert limit is not None
        assert limit.nodes is not None
        if self._first_ply is None:
            self._first_ply = board.ply()
        is_opening = board.ply() - self._first_ply < VARIED_TURNS
        best = self.search(board, limit.nodes, OPENING_NOISE if is_opening else _LATER_NOISE)
        return Reply(self.first_turn(board, best), best.score, best.wins_in)

    def search(self, board: Board, nodes: int, noise: int = 0) -> Finding:
        searcher, self._has_searched = self.searcher, True
        self._table.grow_older()
        searcher.aim(position_of(board))
        searcher.blur(noise, 0.0, self._seed)
        searcher.limit_nodes(max(nodes, _FIRST_DEPTH_NODES))
        for depth in deepen(searcher):
            if not depth.findings or searcher.node_count() >= nodes:
                break
            turns_left = depth.findings[0].turns_left
            if turns_left is not None and depth.number > 2 * turns_left:
                break
            searcher.limit_nodes(nodes)
        return depth.findings[0] if depth.findings else Finding(0, searcher.any_turn())

    def first_turn(self, board: Board, finding: Finding) -> str:
        step, mover = self._game.notation.step, board.turn
        if not self._game.definition.has_extra_steps:
            return str(step(finding.steps[0]))
        for code in finding.steps:
            board.push_step(step(code))
            if board.turn != mover:
                break
        return board.pop().uci()

    def discard(self) -> None:
        """It has no faults to recover from."""

    close = discard
