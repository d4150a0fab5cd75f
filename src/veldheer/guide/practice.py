"""A game's moves without its endings, so that one piece can be practised on an empty board."""

from functools import lru_cache

from veldheer.board.board import Board
from veldheer.board.edits import empty_setup
from veldheer.board.games import Rules, loaded_game
from veldheer.board.loaded import LoadedGame
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.rules.fault import DefinitionFault
from veldheer.rules.keys import Toml

# The tables of a definition that need an opponent, or a king.
_LEFT_OUT = ("ending", "castling", "shuffle", "reserve")


class NoPracticeError(VeldheerError):
    """The game's moves depend on a rule that practice leaves out."""


@lru_cache(maxsize=32)
def practice_rules(rules: Rules) -> Rules:
    """The king is an ordinary piece in them, and nothing comes back onto the board."""
    game = loaded_game(rules)
    table = {key: value for key, value in game.table.items() if key not in _LEFT_OUT}
    table["pieces"] = {letter: _without_drops(piece) for letter, piece in table["pieces"].items()}
    table["ending"] = {"no_moves": "loss"}
    table["start"] = f"{game.fen.write_ranks(empty_setup(game))} w - - 0 1"
    # Rules are equal if their texts are.
    source = game.source._replace(text=f"{game.source.text}\n# For practice.")
    try:
        return Rules(LoadedGame(source, table, is_builtin=False))
    except DefinitionFault:
        raise NoPracticeError(Message("this game's pieces cannot be practised alone")) from None


def _without_drops(piece: Toml) -> Toml:
    """Without the ways of promoting that may need drops."""
    if "promotion" not in piece:
        return piece
    return {**piece, "promotion": {**piece["promotion"], "reverts": False, "on_leaving": False}}


def hand_back(board: Board) -> None:
    """After a turn, it is the same side's turn again."""
    board.turn = not board.turn
