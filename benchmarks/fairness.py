"""Holds our boards for Johan Framhout's games to the test in docs/balance.md, and prints its table.

    ./run uv run benchmarks/fairness.py [--times N] [GAME ...]

The games are seeded, so the same engine and weights give the same table. Exits with 1 if one fails.
"""

import argparse
import sys
from collections import Counter

from veldheer.board.games import rules_for
from veldheer.engine.knowledge import TRAINED
from veldheer.lab.match.elo import Sample
from veldheer.lab.playtest.facts import Observer, white_points
from veldheer.lab.playtest.intervals import score_interval
from veldheer.lab.playtest.plan import Playtest
from veldheer.lab.playtest.player import QuickPlayer
from veldheer.lab.playtest.special_rules import rules_in
from veldheer.lab.playtest.tasks import strong_game
from veldheer.lab.training.checks import starting_weights

# These are played as a playtest's games of stronger play, which get four times its nodes.
GAMES_BY_NODES = {500: 400, 5000: 150}
LEAST_SCORE, MOST_SCORE, MOST_DRAWS = 0.45, 0.57, 0.5


def passes(game: str, nodes: int, count: int) -> bool:
    rules = rules_for(game)
    playtest = Playtest(rules, None, GAMES_BY_NODES[nodes], nodes)
    player = QuickPlayer(rules, starting_weights(rules, TRAINED, None), playtest.strong_nodes)
    observer = Observer(playtest.definition)
    played = [observer.facts_of(strong_game(playtest, number, player)) for number in range(count)]
    points = [white_points(facts.result) for facts in played]
    score, low, high = score_interval(Counter(Sample(1, int(2 * point)) for point in points))
    draws = points.count(0.5) / count
    uses = {
        rule: sum(rule in facts.rules_used for facts in played)
        for rule in rules_in(playtest.board())
    }
    rarest = min(uses, key=uses.__getitem__)
    is_met = LEAST_SCORE <= score <= MOST_SCORE and draws <= MOST_DRAWS and uses[rarest] > 0
    print(
        f"| `{game}` | {playtest.strong_nodes:,} | {count} | {score:.0%} ({low:.0%} to {high:.0%}) "
        f"| {draws:.0%} | `{rarest}`, in {uses[rarest] / count:.0%} |{'' if is_met else ' MISSED'}",
        flush=True,
    )
    return is_met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["smess8", "counters", "lines", "diamonds"])
    parser.add_argument("--times", type=int, default=1, help="as many games, for a close call")
    options = parser.parse_args()
    verdicts = [
        passes(game, nodes, count * options.times)
        for game in options.games
        for nodes, count in GAMES_BY_NODES.items()
    ]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
