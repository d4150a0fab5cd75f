"""What the engine knows of a game: the derived values, and its network if there is one."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from veldheer.board.games import Rules, loaded_game
from veldheer.core.evaluation.network import BY_ADVANCE, BY_PIECES, Network
from veldheer.core.evaluation.terms import TermWeights
from veldheer.core.evaluation.worths import Worths
from veldheer.engine.binding import Binding, binding_of, fitting_binding, read_binding, rearranged
from veldheer.engine.derived_weights import derived_weights
from veldheer.engine.spelled_digest import spelled_digests
from veldheer.engine.weights import (
    SUFFIX,
    Weights,
    damaged_weights,
    games_in,
    read_weights,
    weights_error,
)
from veldheer.errors import VeldheerError, WeightsWarning
from veldheer.files import data_folder, replacing
from veldheer.i18n import Listing, Message
from veldheer.rules.values import derive_values

# The game's network if it has a sound one, and otherwise the derived values.
AUTO = "auto"
TRAINED = "trained"
DERIVED = "derived"
_SHIPPED = Path(__file__).parent / "trained"


class Knowledge(NamedTuple):
    worths: Worths
    derived: TermWeights
    network: Network | None


def digest_of(rules: Rules) -> str:
    """What a weights file that was trained on this game calls it."""
    return str(binding_of(rules))


def own_weights_path(rules: Rules) -> Path:
    """Where the user's weights for these rules and this start are kept."""
    binding = binding_of(rules)
    return _own_folder() / f"{binding.rules}-{binding.start}{SUFFIX}"


def _own_folder() -> Path:
    return data_folder() / "weights"


def shipped_weights_path(rules: Rules) -> Path | None:
    """Also if they were trained from another start."""
    own = binding_of(rules)
    return next((path for other, path in _shipped().items() if other.rules == own.rules), None)


@cache
def _shipped() -> dict[Binding, Path]:
    paths = sorted(_SHIPPED.glob(f"*{SUFFIX}"))
    return {found: p for p in paths for found in map(read_binding, games_in(p)) if found}


def weights_path(rules: Rules, choice: str | os.PathLike[str]) -> Path | None:
    """The file that an engine's `weights` setting stands for; None for the derived values."""
    if choice == DERIVED:
        return None
    if choice not in (AUTO, TRAINED):
        return Path(choice)
    path = _path_for_start(rules) or next(_paths_for_any_start(rules), None)
    if path is None and choice == TRAINED:
        raise VeldheerError(
            Message(
                "{game} has no trained weights; make them with veldheer train, or choose derived",
                game=rules.id,
            )
        )
    return path


def is_trained_for(rules: Rules) -> bool:
    """Whether the game has a sound network that was trained from its own start."""
    with suppress(VeldheerError):
        if path := _path_for_start(rules):
            return _knowledge_in(rules, path).network is not None
    return False


def _path_for_start(rules: Rules) -> Path | None:
    binding = binding_of(rules)
    for other, path in _shipped().items():
        if (other.rules, other.start) == (binding.rules, binding.start):
            return path
    own = own_weights_path(rules)
    return own if os.path.exists(own) else _adopted(rules)  # noqa: PTH110 - never raises


def _paths_for_any_start(rules: Rules) -> Iterator[Path]:
    if shipped := shipped_weights_path(rules):
        yield shipped
    with suppress(OSError):
        own = _own_folder().glob(f"{binding_of(rules).rules}-*{SUFFIX}")
        yield from sorted(own, key=lambda path: (-path.stat().st_mtime, path))


def _adopted(rules: Rules) -> Path | None:
    """A file that is named after the definition's spelling is copied, to outlast that spelling."""
    folder, digests = _own_folder(), spelled_digests(loaded_game(rules).source)
    spelled = next(filter(os.path.exists, (folder / f"{d}{SUFFIX}" for d in digests)), None)
    if spelled is None:
        return None
    own = own_weights_path(rules)
    try:
        weights = weights_for(rules, spelled)._replace(games={digest_of(rules): rules.id})
        with replacing(own) as draft:
            draft.write_bytes(weights.encode())
    except VeldheerError:
        # In a folder that cannot be written it still serves, and its reader reports any damage.
        return spelled
    return own


def weights_for(rules: Rules, path: Path) -> Weights:
    """Laid out for the order in which these rules list their pieces."""
    return _checked(rules, path)[0]


def _checked(rules: Rules, path: Path) -> tuple[Weights, Knowledge]:
    return fitted_to(rules, read_weights(path), path)


def fitted_to(rules: Rules, weights: Weights, path: Path | str) -> tuple[Weights, Knowledge]:
    """Refuses weights of other rules, and damaged ones. `path` names them in an error."""
    binding = fitting_binding(rules, weights.games)
    if binding is None and rules.id in weights.games.values():
        cause = Message("these weights were trained when {game} had other rules", game=rules.id)
        raise weights_error(path, cause)
    if binding is None:
        cause = Message(
            "these weights were trained on another definition ({games}) than this one of {game}",
            games=Listing(tuple(weights.games.values())),
            game=rules.id,
        )
        raise weights_error(path, cause)
    try:
        weights = rearranged(weights, binding.order, rules)
        return weights, knowledge_from(rules, weights)
    except (OverflowError, ValueError, LookupError):
        raise damaged_weights(path) from None


def knowledge_of(
    rules: Rules,
    choice: str | os.PathLike[str],
    on_warning: Callable[[WeightsWarning], None] | None = None,
) -> Knowledge:
    """Weights that were asked for must load. With `AUTO`, a faulty file is only a warning."""
    try:
        if path := weights_path(rules, choice):
            return _knowledge_in(rules, path)
    except VeldheerError as error:
        if choice != AUTO:
            raise
        message = Message("{cause}; the engine plays on derived values", cause=error.message)
        (on_warning or warnings.warn)(WeightsWarning(message))
    return knowledge_from(rules, None)


def _knowledge_in(rules: Rules, path: Path) -> Knowledge:
    # The user's own file is read each time, because it may have been trained again.
    return _shipped_knowledge(rules, path) if path.parent == _SHIPPED else _checked(rules, path)[1]


@lru_cache(maxsize=16)
def _shipped_knowledge(rules: Rules, path: Path) -> Knowledge:
    return _checked(rules, path)[1]


def knowledge_from(rules: Rules, weights: Weights | None) -> Knowledge:
    """Raises ValueError for weights whose arrays do not fit."""
    game = loaded_game(rules)
    derived = TermWeights(derived_weights(rules))
    if weights is None:
        return Knowledge(_worths(rules, ()), derived, None)
    _check_additions_of_format_2(weights, len(game.definition.kinds))
    network = Network(game.tables, weights.width, weights.arrays)
    return Knowledge(_worths(rules, tuple(weights.arrays["values"])), derived, network)


def _check_additions_of_format_2(weights: Weights, kind_count: int) -> None:
    """The three come together or not at all, or training would read them otherwise than play."""
    terms, measure, values = (weights.arrays[name] for name in ("terms", "measure", "values"))
    if not (terms or measure or values):
        return
    if not terms or list(measure) not in ([BY_PIECES], [BY_ADVANCE]):
        raise ValueError("the terms or the stages' measure do not fit")
    if len(values) != kind_count or min(values) < 0:
        raise ValueError("the pieces' values do not fit")


@lru_cache(maxsize=16)
def _worths(rules: Rules, values: tuple[int, ...]) -> Worths:
    game = loaded_game(rules)
    return Worths(game.tables, game.definition.geometry, derive_values(game.definition, values))
