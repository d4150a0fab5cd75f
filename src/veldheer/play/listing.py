"""Many stored games in a row, of which one that cannot be read must not stop the rest."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from veldheer.board.games import Rules
from veldheer.i18n import Phrase
from veldheer.play.catalogue import Catalogue
from veldheer.play.endings import Result, result_of
from veldheer.play.storage.games import GameRow
from veldheer.play.storage.stored_game import (
    DamagedGameError,
    StoredGame,
    finding_damage,
    game_from_row,
)

_Read = TypeVar("_Read")
# Hears a game's id, and why it is passed over.
OnUnreadable = Callable[[str, Phrase], None]


class ListedGame(NamedTuple):
    # Without its turns.
    stored: StoredGame
    rules: Rules
    result: Result | None
    turn: bool


class DamagedGame(NamedTuple):
    id: str
    cause: Phrase


def listed(catalogue: Catalogue, row: GameRow) -> ListedGame | DamagedGame:
    try:
        with finding_damage():
            stored = game_from_row(row)
            rules, ending = catalogue.rules(stored.definition), stored.ending
            turn = (stored.start_fen.split()[1] == "w") == (stored.turn_count % 2 == 0)
            return ListedGame(stored, rules, result_of(rules, ending) if ending else None, turn)
    except DamagedGameError as error:
        return DamagedGame(row["id"], error.cause)


def readable_games(
    rows: Iterable[GameRow], read: Callable[[StoredGame], _Read], on_unreadable: OnUnreadable
) -> Iterator[_Read]:
    for row in rows:
        try:
            with finding_damage():
                game = read(game_from_row(row))
        except DamagedGameError as error:
            on_unreadable(row["id"], error.cause)
        else:
            yield game
