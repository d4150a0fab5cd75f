"""The matches behind the engine's figures. Each is kept as PGN, so a stopped run resumes.

    ./run uv run benchmarks/strength.py [--games N] [--workers N] [--earlier PATH] [PART ...]

The parts that play another program need Debian's, and a core for each worker. The part `earlier`
plays the `veldheer` command of the first release. Exits with 1 if a target is missed. Empty the
folder after a change to the engine.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from measuring import PUBLIC, debian_program
from veldheer.board.games import rules_for
from veldheer.lab.match.elo import score_of
from veldheer.rules.source import featured_ids

VELDHEER = [sys.executable, "-m", "veldheer"]
# The army wins, whoever plays it.
CONTESTED = [game for game in featured_ids() if game != "one-against-all"]
# The featured games that Debian's Fairy-Stockfish has, and the least score against it.
SHARED_WITH_PEER = {
    **dict.fromkeys(
        ("crazyhouse", "3check", "kingofthehill", "capablanca", "shatranj", "xiangqi"), 0.55
    ),
    **dict.fromkeys(("chess", "shogi", "antichess", "horde", "racingkings")),
}
ELO_OVER_FIRST_RELEASE = {
    "chess": 80,
    "shogi": 150,
    **dict.fromkeys(("smess8@1", "counters@1", "lines@1", "diamonds@1"), 100),
}
LONG_TRAINED = ("smess8", "counters", "diamonds", "lines", "shogi")
UNSEEN = (Path(__file__).parents[1] / "scripts/unseen_games.txt").read_text("utf-8").split()
UNTRAINED, BRIEFLY_TRAINED = UNSEEN[:5], UNSEEN[5:]
BRIEF_TRAINING_SECONDS = 120
QUICK_GAMES = ["--time", "0.01", "--resign", "700", "--draw", "10"]
BOOK = ["--openings", str(PUBLIC / "openings.pgn")]
# Both engines must agree.
ADJUDICATION = ["--resign", "500", "--draw", "10"]
PEERS = {
    "gnuchess": (" --uci:OwnBook=false", ADJUDICATION, 0.5),
    # A weakened engine may still spoil a position that it judges well.
    "stockfish": (":UCI_LimitStrength=true,UCI_Elo=2400", ["--resign", "1000"], 0.65),
    "fairy-stockfish": ("", ADJUDICATION, None),
}


class Match(NamedTuple):
    name: str
    arguments: list[str]
    least: float | None = None


def peer_match(program: str) -> Iterator[Match]:
    settings, ending, least = PEERS[program]
    players = ["veldheer", debian_program(program) + settings]
    yield Match(program, [*players, "--clock", "5+0.05", *BOOK, *ending], least)


def from_any_start(game: str) -> list[str]:
    return ["--game", game, *["--shuffle"] * (rules_for(game).start_count > 1)]


def featured_matches() -> Iterator[Match]:
    for game in CONTESTED:
        gain = 0.7 if game in LONG_TRAINED else 0.55
        for name, first, second, least in (
            (
                "trained : derived",
                "nodes=2000",
                "veldheer:nodes=2000,weights=derived",
                gain,
            ),
            ("against random play", "nodes=2000", "random", 0.99),
            ("four times the nodes", "nodes=4000", "veldheer:nodes=1000", 0.65),
        ):
            arguments = [f"veldheer:{first}", second, *from_any_start(game)]
            yield Match(f"{game}, {name}", arguments, least)


def quick_match(name: str, player: str, game: str, least: float | None) -> Match:
    players = [player, debian_program("fairy-stockfish")]
    return Match(f"{game}, {name}", [*players, "--game", game, *QUICK_GAMES], least)


def untrained_matches() -> Iterator[Match]:
    """In games that scripts/fit_evaluation.py keeps out of its fit."""
    for game in UNTRAINED:
        yield quick_match("untrained", "veldheer:weights=derived", game, 0.4)


def briefly_trained_matches(folder: Path) -> Iterator[Match]:
    for game in BRIEFLY_TRAINED:
        weights = briefly_trained(game, folder / game)
        yield quick_match("briefly trained", f"veldheer:weights={weights}", game, 0.5)


def briefly_trained(game: str, folder: Path) -> Path:
    """One worker and its parent take turns, so together they use one core.

    The last round that is finished in time counts.
    """
    if not folder.exists():
        options = ["--games", "800", "--rounds", "99", "--workers", "1", "--folder", str(folder)]
        command = [*VELDHEER, "train", game, *options, "-o", str(folder / "last.weights")]
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(command, check=True, timeout=BRIEF_TRAINING_SECONDS)
    return max(folder.glob("round-*.weights"), key=lambda path: int(path.stem.split("-")[1]))


def shipped_matches() -> Iterator[Match]:
    for game, least in SHARED_WITH_PEER.items():
        yield quick_match("fairy-stockfish", "veldheer", game, least)


def earlier_matches(command: Path | None) -> Iterator[Match]:
    if command is None:
        print("The part `earlier` is left out: it needs --earlier.")
        return
    for game, elo in ELO_OVER_FIRST_RELEASE.items():
        other = f"{command} uci:Move Overhead=0,UCI_Variant={game.removesuffix('@1')}"
        arguments = ["veldheer", other, "--game", game, *QUICK_GAMES, *BOOK * (game == "chess")]
        yield Match(f"{game}, first release", arguments, score_of(elo))


def full_stockfish_matches() -> Iterator[Match]:
    yield Match("full stockfish", ["veldheer", debian_program("stockfish"), *BOOK, *QUICK_GAMES])


def low_level_matches() -> Iterator[Match]:
    for game in CONTESTED:
        for level in range(2, 6):
            players = [f"veldheer:level={level}", f"veldheer:level={level - 1}"]
            name = f"{game}, level {level} : {level - 1}"
            yield Match(name, [*players, *from_any_start(game)], 0.65)


def level_matches() -> Iterator[Match]:
    """Level 10 gets a small part of the nodes that its two seconds would give it."""
    for level in range(2, 11):
        first = f"veldheer:level={level}" if level < 10 else "veldheer:nodes=40000"
        # The low levels misjudge too much to be asked who is winning.
        ending = ADJUDICATION if level > 7 else []
        arguments = [first, f"veldheer:level={level - 1}", *BOOK, *ending]
        yield Match(f"level {level} : {level - 1}", arguments, 0.65)


def technique_matches() -> Iterator[Match]:
    for group in ("history", "pruning", "reductions", "rotations"):
        setting = ["--game", "diamonds"] if group == "rotations" else BOOK
        players = ["veldheer", f"veldheer:without={group}"]
        yield Match(
            f"with {group} : without", [*players, "--nodes", "4000", *setting, *ADJUDICATION], 0.5
        )


def play(match: Match, folder: Path, options: list[str]) -> bool:
    pgn = folder / (re.sub(r"\W+", "-", match.name) + ".pgn")
    command = [*VELDHEER, "match", *match.arguments, *options]
    output = subprocess.check_output([*command, "--pgn", str(pgn), "--json"])
    report = json.loads(output)
    ours, theirs = (sum(kinds.values()) for kinds in report["forfeits"])
    counted = report["without_forfeits"]
    low, high = counted["score_interval"]
    is_met = not ours and counted["score"] >= (match.least or 0)
    verdict = f"at least {match.least:.0%}: {'met' if is_met else 'MISSED'}" if match.least else ""
    print(
        f"{match.name:<34} {counted['score']:6.1%} [{low:.1%}, {high:.1%}] of {counted['games']}, "
        f"{report['unfinished']} unfinished, forfeits {ours} : {theirs}  {verdict}",
        flush=True,
    )
    return is_met


def main() -> None:
    parts: dict[str, Callable[[], Iterator[Match]]] = {
        **{program: partial(peer_match, program) for program in PEERS},
        "full-stockfish": full_stockfish_matches,
        "featured": featured_matches,
        "untrained": untrained_matches,
        "briefly-trained": lambda: briefly_trained_matches(options.folder),
        "shipped": shipped_matches,
        "earlier": lambda: earlier_matches(options.earlier),
        "low-levels": low_level_matches,
        "levels": level_matches,
        "techniques": technique_matches,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; default: all")
    parser.add_argument("--folder", type=Path, default=Path("build/strength"))
    parser.add_argument("--games", default="200")
    parser.add_argument("--workers")
    parser.add_argument("--earlier", type=Path)
    parser.add_argument("--only", default="", help="only the matches whose name matches this")
    options = parser.parse_args()
    if unknown := set(options.parts) - parts.keys():
        parser.error(f"there is no part {unknown.pop()}")
    options.folder.mkdir(parents=True, exist_ok=True)
    workers = ["--workers", options.workers] if options.workers else []
    matches = [match for part in options.parts or parts for match in parts[part]()]
    verdicts = [
        play(match, options.folder, ["--games", options.games, *workers])
        for match in matches
        if re.search(options.only, match.name)
    ]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
