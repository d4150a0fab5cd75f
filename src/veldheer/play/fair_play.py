"""The engine does not help anybody with an online game that is being played."""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.errors import VeldheerError
from veldheer.i18n import Message, Phrase
from veldheer.play.seats import digest
from veldheer.play.storage.games import GameStorage
from veldheer.play.storage.stored_game import DamagedGameError, finding_damage

# Before this many turns, other people may well be studying the same opening.
_OPENING_TURNS = 12
# Trying a few turns on the board first does not get round it. Fewer count in the opening, where
# many finished games have passed.
_TURNS_BACK, _TURNS_BACK_IN_OPENING = 8, 4
# A game that was left this long ago must not bar its position to others for ever.
_ABANDONED_SECONDS = 3 * 24 * 3600

RulesByKey = Callable[[str], Awaitable[Rules]]


class FairPlayError(VeldheerError):
    """The engine was asked about a game that two people are still playing."""

    def __init__(self, message: Phrase, running_game: str | None = None) -> None:
        super().__init__(message)
        # Only for its own players: whoever has a game's id can watch it.
        self.running_game = running_game


def position_key(board: Board) -> str:
    """Of the pieces and the side to move alone, so that a copy of the rules is no disguise."""
    pieces, side = board.fen().split()[:2]
    return hashlib.sha256(f"{pieces} {side}".encode()).hexdigest()[:32]


def _recent_positions(board: Board) -> dict[str, int]:
    """Those in which advice on this board would help: their keys, and their plies."""
    board = board.copy()
    while board.pending_steps:
        board.pop_step()
    plies = {position_key(board): board.ply()}
    for back in range(1, 1 + min(_TURNS_BACK, board.ply() - board.root().ply())):
        board.pop()
        if board.ply() >= _OPENING_TURNS or back <= _TURNS_BACK_IN_OPENING:
            plies.setdefault(position_key(board), board.ply())
    return plies


async def require_fair_play(
    storage: GameStorage, rules_by_key: RulesByKey, visitor: str, board: Board, now: float
) -> None:
    plies = _recent_positions(board)
    for game in await storage.own_games_in_play(digest(visitor), plies):
        with suppress(DamagedGameError):
            with finding_damage():
                rules = await rules_by_key(game.definition)
            # On the clock, a slightly different position is too easy a way round.
            if game.position in plies or rules.id == board.rules.id:
                cause = Message(
                    "the computer cannot help with this until your online game is over "
                    "({game}, turns played: {count})",
                    game=loaded_game(rules).definition.name,
                    count=game.turn_count,
                )
                raise FairPlayError(cause, game.id)
    rare = [key for key, ply in plies.items() if ply >= _OPENING_TURNS]
    if rare and await storage.is_in_play(rare, since=now - _ABANDONED_SECONDS):
        raise FairPlayError(
            Message("the computer cannot help with this while others are playing it online")
        )
