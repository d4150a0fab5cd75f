"""Puzzles written out for the tests of solving, so that those do not depend on what is mined."""

from contextlib import closing

from veldheer.board.games import rules_for
from veldheer.play.storage.connecting import open_database
from veldheer.play.storage.progress.own_puzzles import OwnPuzzle, OwnPuzzles
from veldheer.play.storage.room import Payer
from veldheer.tactics.text import read_puzzle


def chess_puzzle(line):
    return read_puzzle(line, rules_for("chess"))


BACK_RANK = chess_puzzle(
    "r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 20; e2e8 a8e8 e1e8; win; 3; win_in_2 sacrifice; b8a8"
)
# f1f7 is stalemate.
CORNER = chess_puzzle("7k/8/6K1/8/8/8/8/5Q2 w - - 0 30; f1f8; win; 1; win_in_1; -")
PROMOTION = chess_puzzle(
    "r5k1/4Pppp/8/8/8/8/5PPP/4R1K1 w - - 0 20; e7e8q|e7e8r a8e8 e1e8; win; 2; win_in_2; -"
)


def share(location, *puzzles):
    """As somebody else's own puzzles, which anybody can open by their links."""
    with closing(open_database(str(location))) as database:
        own = OwnPuzzles(database, Payer("teacher", "school"), lambda: 0.0)
        for puzzle in puzzles:
            own.keep(OwnPuzzle(puzzle, ""), "chess")
