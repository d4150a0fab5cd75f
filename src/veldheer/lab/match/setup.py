"""All that decides how the games of a match go."""

from dataclasses import dataclass, field

from veldheer.board.games import Rules
from veldheer.lab.match.adjudication import Adjudication
from veldheer.lab.match.players.spec import PlayerSpec


@dataclass(frozen=True)
class MatchSetup:
    """Games count from 0. Games 0 and 1 share an opening, and the first player is White in 0."""

    rules: Rules
    players: tuple[PlayerSpec, PlayerSpec]
    seed: int = 0
    # After the opening, and of both sides together.
    max_turns: int = 600
    adjudication: Adjudication = field(default_factory=Adjudication)
    # The seconds by which a clock may be overdrawn.
    margin: float = 0.0
    # The seconds to wait for an outside engine that has no limit in time.
    patience: float = 60.0


def seat_of(color: bool, game_number: int) -> int:
    """0 for the first player, and 1 for the second."""
    return (game_number + (not color)) % 2
