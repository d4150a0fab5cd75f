"""Many stored games in a row, of which one that cannot be read must not stop the rest."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from veldheer.board.board import Board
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
from veldheer.play.terms import Start, described_start

_Read = TypeVar("_Read")
# Hears a game's id, and why it is passed over.
OnUnreadable = Callable[[str, Phrase], None]


class ListedGame(NamedTuple):
    # Without its turns.
    stored: StoredGame
    rules: Rules
    result: Result | None
    turn: bool
    start: Start


class DamagedGame(NamedTuple):
    id: str
    cause: Phrase


def listed(catalogue: Catalogue, row: GameRow) -> ListedGame | DamagedGame:
    try:
        with finding_damage():
            stored = game_from_row(row)
            rules, ending = catalogue.rules(stored.definition), stored.ending
            start = Board(stored.start_fen, game=rules)
            turn = start.turn == (stored.turn_count % 2 == 0)
            result = result_of(rules, ending) if ending else None
            return ListedGame(stored, rules, result, turn, described_start(start))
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
