"""What a playtest's workers do. No result depends on what the worker did before."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any
from zlib import crc32

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.engine.weights import Weights
from veldheer.lab.match.adjudication import Adjudication
from veldheer.lab.match.openings import Opening
from veldheer.lab.match.pgn import GameResult
from veldheer.lab.match.players.spec import Budget, PlayerSpec
from veldheer.lab.match.referee import PlayedGame, Referee
from veldheer.lab.match.setup import MatchSetup, seat_of
from veldheer.lab.playtest.facts import GameFacts, Observer, white_points
from veldheer.lab.playtest.forced_wins import Proof, look_for_win
from veldheer.lab.playtest.plan import Playtest
from veldheer.lab.playtest.player import QuickPlayer
from veldheer.lab.worker_cache import cached

# In positions. Between these, the proofs take a few percent of the playtest's time.
_LEAST_EFFORT, _MOST_EFFORT = 50_000, 2_000_000
# Of the slow games at the greater strength only the result counts, so a lost one is given up.
_RESIGNING = Adjudication(resign_score=600)


def labelled(task: tuple[Any, Callable[[], Any]]) -> tuple[Any, Any]:
    """Results come back in any order, so each takes its task's label along."""
    label, work = task
    return label, work()


def play_even_games(playtest: Playtest, numbers: range) -> list[GameFacts]:
    player, observer = _player(playtest, 0), Observer(playtest.definition)
    return [observer.facts_of(even_game(playtest, number, player)) for number in numbers]


def play_depth_games(playtest: Playtest, numbers: range) -> list[GameResult]:
    players = _player(playtest, 0), _player(playtest, 1)
    games = (depth_game(playtest, number, players) for number in numbers)
    return [GameResult(game.number, game.result, game.ending) for game in games]


def play_strong_games(playtest: Playtest, numbers: range) -> list[str]:
    """Each game's result."""
    player = _player(replace(playtest, nodes=playtest.strong_nodes), 0)
    return [strong_game(playtest, number, player).result for number in numbers]


def points_against(rival: Weights | None, playtest: Playtest, numbers: range) -> list[float]:
    """What the playtest's weights score in each game. They have White in every other one."""
    players = [
        QuickPlayer(playtest.rules, each, playtest.nodes) for each in (playtest.weights, rival)
    ]
    setup = _setup(playtest, playtest.nodes, playtest.nodes, playtest.seed)
    points = []
    for number in numbers:
        game = Referee(setup, players, number, Opening(playtest.start_fen(number // 2))).play()
        for_white = white_points(game.result)
        points.append(1 - for_white if seat_of(True, number) else for_white)
    return points


def prove_start(playtest: Playtest, fen: str) -> Proof:
    effort = min(max(playtest.games * playtest.nodes // 3, _LEAST_EFFORT), _MOST_EFFORT)
    board = Board(fen, game=playtest.rules)
    return look_for_win(board, _player(playtest, 0), effort // len(playtest.proof_starts()))


def even_game(playtest: Playtest, number: int, player: QuickPlayer) -> PlayedGame:
    setup = _setup(playtest, playtest.nodes, playtest.nodes, 2 * playtest.seed)
    return Referee(setup, (player, player), number, Opening(playtest.start_fen(number))).play()


def depth_game(playtest: Playtest, number: int, players: Sequence[QuickPlayer]) -> PlayedGame:
    """The second player has a quarter of the nodes. A pair of games shares its start."""
    setup = _setup(playtest, playtest.nodes, playtest.weak_nodes, 2 * playtest.seed + 1)
    return Referee(setup, players, number, Opening(playtest.start_fen(number // 2))).play()


def strong_game(playtest: Playtest, number: int, player: QuickPlayer) -> PlayedGame:
    """These are numbered on from the even games, so that they repeat none of their openings."""
    nodes, number = playtest.strong_nodes, playtest.games + number
    setup = replace(_setup(playtest, nodes, nodes, 2 * playtest.seed), adjudication=_RESIGNING)
    return Referee(setup, (player, player), number, Opening(playtest.start_fen(number))).play()


def _setup(playtest: Playtest, first_nodes: int, second_nodes: int, seed: int) -> MatchSetup:
    first, second = (
        PlayerSpec("veldheer", "veldheer", Budget(nodes=nodes))
        for nodes in (first_nodes, second_nodes)
    )
    return MatchSetup(playtest.rules, (first, second), seed, playtest.max_turns)


def _player(playtest: Playtest, seat: int) -> QuickPlayer:
    rules, weights, nodes = playtest.rules, playtest.weights, playtest.nodes
    # Equal rules that were loaded twice have tables of their own.
    key = seat, loaded_game(rules), weights and crc32(weights.arrays["weights"]), nodes
    return cached(key, lambda: closing(QuickPlayer(rules, weights, nodes)))
