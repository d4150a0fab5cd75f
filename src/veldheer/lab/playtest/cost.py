"""What a game costs to play, from a few trial games. That sizes a playtest, or refuses it.

Work is counted in nodes and not in seconds, so that every machine comes to the same report.
"""

from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.engine.limit import Limit
from veldheer.errors import LimitError
from veldheer.i18n import Message, Phrase
from veldheer.lab.playtest.facts import count_choices
from veldheer.lab.playtest.plan import USUAL_GAMES, USUAL_NODES, Playtest
from veldheer.lab.playtest.player import QuickPlayer
from veldheer.lab.playtest.wording import Number

_TRIAL_GAMES, _TRIAL_TURNS = 16, 600
# A trial ends early after this many times the nodes of a turn.
_TRIAL_WORK_IN_TURNS = 4000
# With more pieces than this, a node takes longer, about in proportion.
_USUAL_PIECES = 40
_CHOICES_A_NODE = 20
# The most that a turn may have on average.
_MOST_CHOICES, _MOST_FIRST_DEPTH_NODES = 100_000, 10_000
# Longer games are played in smaller numbers, in steps of so many.
_USUAL_TURNS, _GAMES_A_STEP = 120, 50
# Games at these nodes are about as long as those of a playtest.
_NODES_FOR_LENGTH = 500


class Cost(NamedTuple):
    """Averages: the turns of a game, and the rest for a turn."""

    turns: float
    nodes: float
    choices: float
    # How many of a usual game's nodes take as long as one of these.
    node_weight: float


def cost_of(playtest: Playtest, nodes: int) -> Cost:
    rules, start = playtest.rules, playtest.board()
    player, limit = QuickPlayer(rules, playtest.weights, nodes), Limit(nodes=nodes)
    weight = max(1, len(start.piece_map()) / _USUAL_PIECES)
    games = turns = searched = choices = 0

    def has_work_left() -> bool:
        return weight * searched + choices / _CHOICES_A_NODE < _TRIAL_WORK_IN_TURNS * nodes

    while games < _TRIAL_GAMES and has_work_left():
        board = Board(playtest.start_fen(games), game=rules)
        games += 1
        player.new_game(rules, games)
        for _ in range(min(playtest.max_turns, _TRIAL_TURNS)):
            if board.is_game_over(claim_draw=True) or not has_work_left():
                break
            choices += count_choices(board)
            board.push_uci(str(player.reply(board, limit, 0).move))
            searched += player.searcher.node_count()
            turns += 1
    return Cost(turns / games, searched / turns, choices / turns, weight)


def refuse_if_too_big(playtest: Playtest, cost: Cost) -> None:
    """The cost must be that at few nodes, where the first depth is most of a search."""
    if cost.choices > _MOST_CHOICES:
        cause = Message("a turn has more than {count} choices", count=Number(_MOST_CHOICES))
        raise too_big(playtest, cause)
    if cost.nodes > max(playtest.nodes, _MOST_FIRST_DEPTH_NODES / cost.node_weight):
        cause = Message(
            "looking one turn ahead takes {needed} nodes, and a turn has {nodes}",
            needed=Number(cost.nodes),
            nodes=Number(playtest.nodes),
        )
        raise too_big(playtest, cause)


def too_big(playtest: Playtest, cause: Phrase) -> LimitError:
    name = playtest.rules.id
    return LimitError(Message("{game} is too big for a playtest: {cause}", game=name, cause=cause))


def affordable_games(playtest: Playtest) -> int:
    """The usual number, or fewer if those would take much longer than a usual game's."""
    if loaded_game(playtest.rules).is_builtin:
        return USUAL_GAMES
    cost = cost_of(playtest, _NODES_FOR_LENGTH)
    nodes = max(cost.nodes, min(playtest.nodes, USUAL_NODES))
    work = cost.turns * nodes * cost.node_weight
    games = USUAL_GAMES * _USUAL_TURNS * USUAL_NODES / work
    return min(max(round(games / _GAMES_A_STEP), 1) * _GAMES_A_STEP, USUAL_GAMES)
