"""What the benchmarks share: alternating with a peer, and the table of ratios."""

import argparse
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from statistics import median
from typing import NamedTuple

PUBLIC = Path(__file__).resolve().parents[2] / "shared" / "public"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


class Row(NamedTuple):
    what: str
    figures: str
    ratio: float
    target: str = ""
    is_met: bool = True


def alternate(rounds: int, runs: Mapping[str, Callable[[], float]]) -> dict[str, float]:
    samples: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(rounds):
        for name, run in runs.items():
            samples[name].append(run())
    return {name: median(values) for name, values in samples.items()}


def at_least(what: str, figures: str, ratio: float, least: float) -> Row:
    return Row(what, figures, ratio, f"at least {least}", ratio >= least)


def debian_program(name: str) -> str:
    path = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if path is None:
        sys.exit(f"install Debian's {name} first")
    return path


def run_parts(parts: Mapping[str, Callable[[int], Iterator[Row]]], description: str) -> None:
    """Exits with 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; default: all")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - parts.keys():
        parser.error(f"there is no part {unknown.pop()}")
    all_met = True
    for part in options.parts or parts:
        for row in parts[part](options.rounds):
            verdict = f"{row.target}: {'met' if row.is_met else 'MISSED'}" if row.target else ""
            print(f"{row.what:<46} {row.figures:<32} {row.ratio:>6.2f}  {verdict}", flush=True)
            all_met &= row.is_met
    sys.exit(not all_met)
