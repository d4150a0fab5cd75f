"""The puzzles that come with Veldheer."""

from functools import cache
from pathlib import Path

from veldheer.board.games import Rules, loaded_game, rules_for
from veldheer.tactics.puzzle import Puzzle
from veldheer.tactics.text import trusted_puzzle

FOLDER = Path(__file__).parent / "mined"


def puzzles(game: str | Rules = "chess") -> list[Puzzle]:
    """Those that ship for this game, the easiest first. Only the featured games have any."""
    rules = rules_for(game)
    # A designer's game may have a built-in one's id.
    return list(_read(rules)) if loaded_game(rules).is_builtin else []


@cache
def _read(rules: Rules) -> tuple[Puzzle, ...]:
    path = FOLDER / f"{rules.id}.{rules.revision}.puzzles"
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return tuple(trusted_puzzle(line, rules) for line in lines if not line.startswith("#"))
