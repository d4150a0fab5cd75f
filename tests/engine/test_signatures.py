import json
import subprocess
import sys

# These change only with the search or the weights. Put that change's match result in its commit.
SIGNATURES = {
    "chess": 105981,
    "chess960": 108611,
    "counters": 282883,
    "diamonds": 136888,
    "lines": 192902,
    "one-against-all": 242429,
    "shogi": 215070,
    "smess8": 117020,
}


def test_bench_prints_the_pinned_node_count_of_each_game():
    output = subprocess.check_output([sys.executable, "-m", "veldheer", "bench", "--json"])
    assert {game: figures["nodes"] for game, figures in json.loads(output).items()} == SIGNATURES
