"""Short ways to read a record, and to say what it holds."""

import io
import warnings
from typing import NamedTuple

import pytest

import veldheer
from support.paths import TESTS

CASES = TESTS / "cases" / "pgn"
CUSTOM_GAMES = sorted((TESTS / "games").glob("*.toml"))


class Reading(NamedTuple):
    games: list
    errors: list
    warnings: list


def read(source, language=None, **options):
    """`source` is text, bytes, a Path or an open file."""
    source = io.BytesIO(source) if isinstance(source, bytes) else source
    reader = veldheer.parse_games if isinstance(source, str) else veldheer.read_games
    errors = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", veldheer.RecordWarning)
        games = list(reader(source, language, errors=errors, **options))
    return Reading(games, errors, [warning.message for warning in caught])


def sound(source, language=None, **options):
    """The games, which gave neither a fault nor a warning."""
    reading = read(source, language, **options)
    assert [str(note) for note in reading.errors + reading.warnings] == []
    return reading.games


def assumed(source):
    """The games, which gave nothing but the one notice that Windows-1252 is assumed."""
    games, errors, (notice,) = read(source)
    assert (errors, notice.game) == ([], None)
    assert "Windows-1252 is assumed" in str(notice)
    assert "--encoding" in str(notice)
    return games


def one(source, language=None, **options):
    (game,) = sound(source, language, **options)
    return game


def fault(source, language=None, **options):
    games, errors, _ = read(source, language, **options)
    if games or len(errors) != 1:
        pytest.fail(f"expected one fault, got {[sans(game) for game in games]} and {errors}")
    return errors[0]


def sans(game):
    return " ".join(node.san() for node in game.mainline())


def record(moves="1. e4 e5 *", **tags):
    tags = {"Event": "Club", "White": "Jan"} | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n\n"


def _text(node, name):
    """Some versions of python-chess keep a list of comments."""
    parts = getattr(node, f"{name}s", None) or [getattr(node, name, "")]
    return " ".join(" ".join(parts).split())


def tree(game):
    """Every node in a fixed order, for our games and for python-chess's."""
    nodes, waiting = [], [game]
    while waiting:
        node = waiting.pop()
        move = None if node.move is None else node.move.uci()
        texts = [_text(node, "starting_comment"), _text(node, "comment")]
        nodes.append((move, *texts, sorted(getattr(node, "nags", ())), len(node.variations)))
        waiting += node.variations[::-1]
    return nodes
