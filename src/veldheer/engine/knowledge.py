"""What the engine knows of a game: the derived values, and its network if there is one."""

import os
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from veldheer.board.games import Rules, loaded_game
from veldheer.core.derived import Worths
from veldheer.core.network import Network
from veldheer.engine.weights import (
    SUFFIX,
    Weights,
    damaged_weights,
    games_in,
    read_weights,
    weights_error,
)
from veldheer.files import data_folder
from veldheer.i18n import Listing, Message
from veldheer.rules.digest import rules_digest
from veldheer.rules.values import derive_values

TRAINED = "trained"
DERIVED = "derived"
_SHIPPED = Path(__file__).parent / "trained"


class Knowledge(NamedTuple):
    worths: Worths
    network: Network | None


def digest_of(rules: Rules) -> str:
    return rules_digest(loaded_game(rules).source)


def own_weights_path(rules: Rules) -> Path:
    """Where the engine looks for the user's weights, if the package has none for the game."""
    return data_folder() / "weights" / f"{digest_of(rules)}{SUFFIX}"


def shipped_weights_path(rules: Rules) -> Path | None:
    return _shipped_paths().get(digest_of(rules))


@cache
def _shipped_paths() -> dict[str, Path]:
    paths = sorted(_SHIPPED.glob(f"*{SUFFIX}"))
    return {digest: path for path in paths for digest in games_in(path)}


def weights_path(rules: Rules, choice: str | os.PathLike[str]) -> Path | None:
    """The file that an engine's `weights` setting stands for; None for the derived values."""
    if choice == DERIVED:
        return None
    if choice != TRAINED:
        return Path(choice)
    if shipped := shipped_weights_path(rules):
        return shipped
    own = own_weights_path(rules)
    return own if own.exists() else None


def weights_for(rules: Rules, path: Path) -> Weights:
    return _checked(rules, path)[0]


def _checked(rules: Rules, path: Path) -> tuple[Weights, Knowledge]:
    weights = read_weights(path)
    if digest_of(rules) not in weights.games:
        cause = Message(
            "these weights were trained on another definition ({games}) than this one of {game}",
            games=Listing(tuple(weights.games.values())),
            game=rules.id,
        )
        raise weights_error(path, cause)
    try:
        return weights, knowledge_from(rules, weights)
    except (OverflowError, ValueError):
        raise damaged_weights(path) from None


def knowledge_of(rules: Rules, choice: str | os.PathLike[str]) -> Knowledge:
    path = weights_path(rules, choice)
    if path is None:
        return knowledge_from(rules, None)
    # The user's own file is read each time, because it may have been trained again.
    return _shipped_knowledge(rules, path) if path.parent == _SHIPPED else _checked(rules, path)[1]


@lru_cache(maxsize=16)
def _shipped_knowledge(rules: Rules, path: Path) -> Knowledge:
    return _checked(rules, path)[1]


def knowledge_from(rules: Rules, weights: Weights | None) -> Knowledge:
    tables = loaded_game(rules).tables
    network = None if weights is None else Network(tables, weights.width, weights.arrays)
    return Knowledge(_worths(rules), network)


@lru_cache(maxsize=16)
def _worths(rules: Rules) -> Worths:
    game = loaded_game(rules)
    return Worths(game.tables, game.definition.geometry, derive_values(game.definition))
