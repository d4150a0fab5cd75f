import json
import subprocess
import sys

# These change only with the search or the weights. Put that change's match result in its commit.
SIGNATURES = {
    "3check": 76037,
    "antichess": 2359822,
    "atomic": 434407,
    "capablanca": 91196,
    "chess": 77366,
    "chess960": 91925,
    "counters": 78594,
    "crazyhouse": 427058,
    "diamonds": 77740,
    "horde": 82394,
    "kingofthehill": 67919,
    "lines": 359784,
    "one-against-all": 121675,
    "paradise": 139650,
    "racingkings": 107148,
    "shatranj": 28101,
    "shogi": 99807,
    "smess8": 108169,
    "world": 82700,
    "xiangqi": 78934,
}


def test_bench_prints_the_pinned_node_count_of_each_game():
    output = subprocess.check_output([sys.executable, "-m", "veldheer", "bench", "--json"])
    assert {game: figures["nodes"] for game, figures in json.loads(output).items()} == SIGNATURES
