"""What the rules remember and no piece shows, such as the checks that a side has given."""

from veldheer.board.board import Board, shown_position
from veldheer.board.explain.scene import scene_of
from veldheer.board.games import loaded_game
from veldheer.i18n import Phrase
from veldheer.rules.report import Tally


def tallies_of(board: Board, color: bool) -> list[Tally]:
    definition = loaded_game(board.rules).definition
    if not definition.counters:
        return []
    scene = scene_of(definition, shown_position(board))
    return [tally for part in definition.parts for tally in part.tallies(scene, not color)]


def tally_sentences(board: Board, color: bool) -> list[Phrase]:
    return [tally.sentence for tally in tallies_of(board, color)]


def reminders_of(board: Board) -> list[Phrase]:
    """What must be said with a printed diagram, beside the tallies."""
    definition = loaded_game(board.rules).definition
    scene = scene_of(definition, shown_position(board))
    return [phrase for part in definition.parts for phrase in part.reminders(scene)]
