import json
import subprocess
import sys

# These change only with the search or the weights. Put that change's match result in its commit.
SIGNATURES = {
    "chess": 100720,
    "chess960": 94356,
    "counters": 217586,
    "diamonds": 46759,
    "lines": 375148,
    "one-against-all": 517549,
    "shogi": 156600,
    "smess8": 84071,
}


def test_bench_prints_the_pinned_node_count_of_each_game():
    output = subprocess.check_output([sys.executable, "-m", "veldheer", "bench", "--json"])
    assert {game: figures["nodes"] for game, figures in json.loads(output).items()} == SIGNATURES
