import json
import subprocess
import sys

# These change only with the search or the weights. Put that change's match result in its commit.
SIGNATURES = {
    "3check": 76037,
    "antichess": 3386388,
    "atomic": 435254,
    "capablanca": 79061,
    "chess": 66980,
    "chess960": 75757,
    "counters": 83620,
    "crazyhouse": 427058,
    "diamonds": 95399,
    "horde": 59101,
    "kingofthehill": 57622,
    "lines": 560567,
    "one-against-all": 121675,
    "paradise": 107432,
    "racingkings": 40438,
    "shatranj": 9991,
    "shogi": 82137,
    "smess8": 125206,
    "world": 119422,
    "xiangqi": 78934,
}


def test_bench_prints_the_pinned_node_count_of_each_game():
    output = subprocess.check_output([sys.executable, "-m", "veldheer", "bench", "--json"])
    assert {game: figures["nodes"] for game, figures in json.loads(output).items()} == SIGNATURES
