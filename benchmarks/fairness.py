"""Holds our boards for Johan Framhout's games to the test in docs/balance.md, and prints its table.

    ./run uv run benchmarks/fairness.py [--times N] [GAME ...]

The games are seeded, so the same engine and weights give the same table. Exits with 1 if one fails.
"""

import argparse
import sys

from veldheer.board.games import rules_for
from veldheer.engine.knowledge import TRAINED
from veldheer.lab.playtest.facts import Observer
from veldheer.lab.playtest.figures import Figures
from veldheer.lab.playtest.plan import Playtest
from veldheer.lab.playtest.player import QuickPlayer
from veldheer.lab.playtest.tally import Tally
from veldheer.lab.playtest.tasks import strong_game
from veldheer.lab.training.checks import starting_weights

# These are played as a playtest's games of stronger play, which get four times its nodes.
GAMES_BY_NODES = {500: 400, 5000: 150}
LEAST_SCORE, MOST_SCORE, MOST_DRAWS = 0.45, 0.57, 0.5


def passes(game: str, nodes: int, count: int) -> bool:
    rules = rules_for(game)
    playtest = Playtest(rules, None, GAMES_BY_NODES[nodes], nodes)
    player = QuickPlayer(rules, starting_weights(rules, TRAINED, None), playtest.strong_nodes)
    observer, tally = Observer(playtest.definition), Tally(playtest)
    for number in range(count):
        tally.add(observer.facts_of(strong_game(playtest, number, player)))
    figures = Figures(tally)
    score, low, high = figures.score
    draws = (figures.draws + figures.unfinished) / count
    rarest, uses = min(tally.games_with_rule.items(), key=lambda item: item[1])
    is_met = LEAST_SCORE <= score <= MOST_SCORE and draws <= MOST_DRAWS and uses > 0
    print(
        f"| `{game}` | {playtest.strong_nodes:,} | {count} | {score:.0%} ({low:.0%} to {high:.0%}) "
        f"| {draws:.0%} | `{rarest}`, in {uses / count:.0%} |{'' if is_met else ' MISSED'}",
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
