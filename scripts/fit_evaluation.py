"""Fits the weights of the derived evaluation to self-play in many games, and rewrites their table.

    ./run uv run scripts/fit_evaluation.py [--games N] [--seed N] [--folder FOLDER]

The games are played with the present weights, so a second run with another seed may improve on the
first. It learns from all the seeds that the folder holds. Empty that after a change to a term.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from veldheer.board.games import games, loaded_game, rules_for
from veldheer.core.evaluation.derived import weight_columns
from veldheer.core.evaluation.network import SCORE_UNIT
from veldheer.core.evaluation.terms import TERM_COUNT, term_names
from veldheer.engine.derived_weights import COLUMNS, TABLE, read_table
from veldheer.lab.training.folder import write_whole
from veldheer.lab.training.samples import (
    OUTLOOK,
    RESULT,
    WHOLE_POINT,
    Store,
    mapped_samples,
    sample_length,
    terms_of,
)
from veldheer.lab.training.selfplay import USUAL_NODES, Batch, play_batch
from veldheer.lab.workers import core_count, in_order, workers

Numbers = NDArray[np.float64]

# benchmarks/strength.py tests the evaluation in these, so they are kept out of the fit.
UNSEEN = Path(__file__).with_name("unseen_games.txt").read_text(encoding="utf-8").split()
# These play so like another game that they would only count it twice, or so unlike all others that
# they would only blur the fit.
LEFT_OUT = (
    *("chess960", "nocastle", "armageddon", "almost", "sortofalmost", "gothic", "embassy"),
    *("caparandom", "placement", "raazuvaa", "chaturanga", "georgian", "pawnback", "loop"),
    *("one-against-all", "misere", "clobber", "clobber10", "fox-and-hounds", "paradise", "world"),
)
# Self-play ends before these could be learned.
FIXED = ("driving",)
# How firmly a weight is held to the one before, in samples' worth of evidence.
_FIRMNESS = 1500
_MOST_SAMPLES_A_GAME = 20_000
_NEWTON_STEPS = 4
_HEADER = f"""# The weight of each term of core/evaluation/terms.py, in points. 100 is about a pawn.
# scripts/fit_evaluation.py writes this file. The columns are: {", ".join(COLUMNS)}.
"""


class Evidence:
    """One game's samples."""

    def __init__(self, game: str, folder: Path) -> None:
        rules = rules_for(game)
        files = sorted(folder.glob(f"{game}.*.samples"))
        store = Store([mapped_samples(path, sample_length(rules)) for path in files])
        samples = store.some(_MOST_SAMPLES_A_GAME)
        self.terms = terms_of(samples) / np.float32(SCORE_UNIT)
        self.targets = samples[:, [OUTLOOK, RESULT]].mean(axis=1) / WHOLE_POINT
        # Where this game's weights are, among those of all columns.
        self.places = np.concatenate(
            [
                COLUMNS.index(column) * TERM_COUNT + np.arange(TERM_COUNT)
                for column in weight_columns(loaded_game(rules).tables)
            ]
        )

    def expected(self, weights: Numbers) -> Numbers:
        return np.asarray(0.5 + 0.5 * np.tanh(self.terms @ weights[self.places] / 2))

    def error(self, weights: Numbers) -> float:
        return float(np.square(self.expected(weights) - self.targets).mean())


def play(names: list[str], count: int, seed: int, folder: Path) -> None:
    missing = [name for name in names if not (folder / f"{name}.{seed}.samples").exists()]
    batches = [Batch(rules_for(name), None, USUAL_NODES, str(seed), count) for name in missing]
    with workers(core_count()) as pool:
        for name, samples in zip(missing, in_order(pool, play_batch, batches), strict=True):
            write_whole(folder / f"{name}.{seed}.samples", np.array(samples, "<u2").tobytes())


def fitted(start: Numbers, evidence: list[Evidence]) -> Numbers:
    """Logistic regression by Newton's method."""
    # A term's usual size where it occurs, so that one firmness suits them all.
    squares = sum(np.square(game.terms).sum(axis=0, dtype=float) for game in evidence)
    counts = sum(np.count_nonzero(game.terms, axis=0) for game in evidence)
    sizes = np.reshape((squares + 1e-4) / (counts + 1), (2, -1)).mean(axis=0)
    sizes[[term_names().index(name) for name in FIXED]] = 1e9
    firmness = _FIRMNESS * np.tile(sizes, len(COLUMNS))
    weights = start.copy()
    for _ in range(_NEWTON_STEPS):
        slope, curve = firmness * (weights - start), np.diag(firmness)
        for game in evidence:
            expected = game.expected(weights)
            np.add.at(slope, game.places, (expected - game.targets) @ game.terms)
            spread = (expected * (1 - expected)).astype(np.float32)
            np.add.at(curve, np.ix_(game.places, game.places), game.terms.T * spread @ game.terms)
        weights -= np.linalg.solve(curve, slope)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="of each game")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=Path("build/evaluation"))
    options = parser.parse_args()
    names = [name for name in games() if name not in LEFT_OUT]
    play(names, options.games, options.seed, options.folder)
    evidence = {name: Evidence(name, options.folder) for name in names}
    table = read_table()
    start = np.array([table[name] for name in term_names()], float).T.ravel()
    weights = fitted(start, [evidence[name] for name in names if name not in UNSEEN])
    for name, game in evidence.items():
        remark = "kept out of the fit" if name in UNSEEN else ""
        print(
            f"{name:<16} error from {game.error(start):.4f} to {game.error(weights):.4f} {remark}"
        )
    rows = zip(term_names(), weights.reshape(len(COLUMNS), -1).T.round(2).tolist(), strict=True)
    TABLE.write_text(_HEADER + "".join(f'"{name}" = {row}\n' for name, row in rows), "utf-8")


if __name__ == "__main__":
    main()
