"""Many stored games in a row, of which one that cannot be read must not stop the rest."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from veldheer.board.games import Rules
from veldheer.errors import VeldheerError
from veldheer.i18n import Message, Phrase
from veldheer.play.catalogue import Catalogue
from veldheer.play.database import StorageError
from veldheer.play.endings import Result, result_of
from veldheer.play.storage import GameRow
from veldheer.play.stored import StoredGame, game_from_row

_Read = TypeVar("_Read")
# Hears a game's id, and why it is passed over.
OnUnreadable = Callable[[str, Phrase], None]


class ListedGame(NamedTuple):
    stored: StoredGame
    rules: Rules
    result: Result | None
    turn: bool


def listed(catalogue: Catalogue, stored: StoredGame) -> ListedGame:
    """Only a game from before endings were stored is replayed."""
    rules, ending = catalogue.rules(stored.definition), stored.ending
    if ending is None and not stored.is_open:
        ending = catalogue.at_rest(stored).game.ending
    turn = (stored.start_fen.split()[1] == "w") == (len(stored.turns) % 2 == 0)
    return ListedGame(stored, rules, result_of(rules, ending) if ending else None, turn)


def readable_games(
    rows: Iterable[GameRow], read: Callable[[StoredGame], _Read], on_unreadable: OnUnreadable
) -> Iterator[_Read]:
    for row in rows:
        try:
            game = read(game_from_row(row))
        except StorageError:
            raise
        except VeldheerError as error:
            on_unreadable(row["id"], error.message)
        except (ValueError, TypeError, LookupError):
            on_unreadable(row["id"], Message("its data is damaged"))
        else:
            yield game
