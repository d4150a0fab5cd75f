"""Chess's speed beside that of an earlier version, in alternating processes.

    git worktree add ../before COMMIT && ../before/run --version
    ./run uv run benchmarks/regression.py ../before/.venv/bin/python [--rounds N]

Exits with 1 if any figure has fallen by more than 5%.
"""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from measuring import Row, alternate, at_least, run_parts

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
# Each sets up, and then does some work and gives its amount. Only the public interface is used.
WORK = {
    "perft, start": ("board = Board()", "board.perft(6)"),
    "perft, Kiwipete": (f"board = Board({KIWIPETE!r})", "board.perft(5)"),
    "search": (
        "engine = Engine(); engine.play(Board(), Limit(depth=1))",
        f"engine.analyse(Board({KIWIPETE!r}), Limit(nodes=1_000_000)).nodes",
    ),
}
PROGRAM = """
from time import process_time
from veldheer import Board, Engine, Limit
{}
started = process_time()
print({} / (process_time() - started) / 1e6)
"""


def rate(python: str, setup: str, work: str) -> float:
    return float(subprocess.check_output([python, "-c", PROGRAM.format(setup, work)]))


def rows(earlier: str, rounds: int) -> Iterator[Row]:
    for name, work in WORK.items():
        pythons = {"now": sys.executable, "before": earlier}
        rates = alternate(rounds, {when: partial(rate, pythons[when], *work) for when in pythons})
        figures = f"{rates['now']:.3g} / {rates['before']:.3g} M/s"
        yield at_least(f"chess {name} / before", figures, rates["now"] / rates["before"], 0.95)


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    run_parts({"chess": partial(rows, sys.argv.pop(1))}, __doc__)


if __name__ == "__main__":
    main()
