"""The engine does not help anybody with an online game that is being played."""

import hashlib

from veldheer.board.board import Board
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.seats import digest
from veldheer.play.storage import Storage

# Trying a few turns on the board first does not get round it.
_TURNS_BACK = 8
# Before this many turns, other people may well be studying the same opening.
_COMMON_TURNS = 12
# A game that was left this long ago must not bar its position to them for ever.
_ABANDONED_SECONDS = 3 * 24 * 3600


class FairPlayError(VeldheerError):
    """The engine was asked about a game that two people are still playing."""


def position_key(board: Board) -> str:
    """Of the pieces and the side to move alone, so that a copy of the rules is no disguise."""
    pieces, side = board.fen().split()[:2]
    return hashlib.sha256(f"{pieces} {side}".encode()).hexdigest()[:32]


async def require_fair_play(storage: Storage, visitor: str, board: Board, now: float) -> None:
    board = board.copy()
    while board.pending_steps:
        board.pop_step()
    plies = {position_key(board): board.ply()}
    for _ in range(min(_TURNS_BACK, board.ply() - board.root().ply())):
        board.pop()
        plies.setdefault(position_key(board), board.ply())
    rare = [key for key, ply in plies.items() if ply >= _COMMON_TURNS]
    if await storage.is_in_play(digest(visitor), plies.keys(), rare, now - _ABANDONED_SECONDS):
        raise FairPlayError(
            Message("the computer cannot help with this until the online game is over")
        )
