"""What is checked before a training: where it starts, who shares it, and what it replaces."""

from contextlib import suppress
from pathlib import Path

from veldheer.board.games import Rules, loaded_game
from veldheer.core.evaluation.features import feature_count
from veldheer.engine.binding import binding_of
from veldheer.engine.knowledge import AUTO, DERIVED, TRAINED, weights_for, weights_path
from veldheer.engine.weights import Weights, is_weights_file, read_weights
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.lab.training.samples import sample_length


def starting_weights(rules: Rules, choice: str, width: int | None) -> Weights | None:
    """None for the derived values, from which a training starts anyway."""
    if choice == DERIVED:
        return None
    path = weights_path(rules, AUTO if choice == TRAINED else choice)
    if path is None:
        raise VeldheerError(Message("{game} has no weights yet; leave --from out", game=rules.id))
    weights = weights_for(rules, path)
    if width is not None and width < weights.width:
        raise VeldheerError(
            Message(
                "{file} has width {width}, and a network cannot get narrower",
                file=path,
                width=weights.width,
            )
        )
    return weights


def sharer(rules: Rules, other: Rules) -> Rules:
    """The other game, if one network can serve both."""
    ours, theirs = loaded_game(rules).definition, loaded_game(other).definition
    if ours.geometry.points != theirs.geometry.points or ours.reach != theirs.reach:
        raise VeldheerError(
            Message(
                "{other} has another board or other pieces than {game}",
                other=other.id,
                game=rules.id,
            )
        )
    if feature_count(loaded_game(rules).tables) != feature_count(loaded_game(other).tables):
        raise VeldheerError(
            Message(
                "{game} and {other} cannot share weights: "
                "one of them has a rule that remembers more of a position",
                game=rules.id,
                other=other.id,
            )
        )
    return other


def differs_only_in_start(rules: Rules, other: Rules) -> bool:
    """Whether the other's games can be learned from as if they were this game's."""
    ours, theirs = binding_of(rules), binding_of(other)
    is_alike = (ours.rules, ours.order) == (theirs.rules, theirs.order)
    return is_alike and ours.start != theirs.start and sample_length(rules) == sample_length(other)


def check_replaceable(target: Path) -> None:
    """Only weights are ever overwritten."""
    if target.exists() and not is_weights_file(target):
        raise VeldheerError(
            Message("{file} exists and holds no weights; choose another --output", file=target)
        )


def has_gone_on_from(target: Path, weights: Weights) -> bool:
    """Whether the file holds what a later training made of these weights."""
    with suppress(VeldheerError):
        commands, count = read_weights(target).commands, len(weights.commands)
        return len(commands) > count and commands[:count] == weights.commands
    return False
