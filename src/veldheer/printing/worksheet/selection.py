"""Which of a game's puzzles go on a worksheet."""

from collections.abc import Sequence
from typing import NamedTuple

from veldheer.board.games import Rules
from veldheer.errors import VeldheerError
from veldheer.i18n import Listing, Message, Phrase, quoted
from veldheer.printing.choices import PUZZLES_A_PAGE
from veldheer.tactics.puzzle import EASIEST, HARDEST, Puzzle
from veldheer.tactics.themes import theme_titles


class Selection(NamedTuple):
    # A puzzle needs only one of these. Without any, every puzzle fits.
    themes: Sequence[str] = ()
    easiest: int = EASIEST
    hardest: int = HARDEST
    puzzle_count: int = PUZZLES_A_PAGE
    # Counted from 1. Each worksheet goes on where the one before it stopped.
    number: int = 1


def selected(rules: Rules, puzzles: Sequence[Puzzle], selection: Selection) -> list[Puzzle]:
    """The easiest first. There may be fewer than were asked for, but none comes twice."""
    if not puzzles:
        raise VeldheerError(Message("there are no puzzles of this game yet"))
    distinct = list({puzzle.id: puzzle for puzzle in puzzles}.values())
    on_theme = _on_theme(rules, distinct, selection.themes)
    fitting = [one for one in on_theme if selection.easiest <= one.difficulty <= selection.hardest]
    if not fitting:
        difficulties = sorted({puzzle.difficulty for puzzle in on_theme})
        raise VeldheerError(
            Message(
                "none of these puzzles has that difficulty; choose {difficulties}",
                difficulties=Listing(difficulties, choices=True),
            )
        )
    # An id is a hash, so this shuffles them, and in the same way each time.
    fitting.sort(key=lambda puzzle: puzzle.id)
    first = (selection.number - 1) * selection.puzzle_count % len(fitting)
    chosen = (fitting[first:] + fitting[:first])[: selection.puzzle_count]
    return sorted(chosen, key=lambda puzzle: (puzzle.difficulty, puzzle.turn_count))


def themes_among(rules: Rules, puzzles: Sequence[Puzzle]) -> dict[str, Phrase]:
    """The titles of those that occur, by name."""
    present = {theme for puzzle in puzzles for theme in puzzle.themes}
    return {name: title for name, title in theme_titles(rules).items() if name in present}


def _on_theme(rules: Rules, puzzles: list[Puzzle], themes: Sequence[str]) -> list[Puzzle]:
    known = themes_among(rules, puzzles)
    for theme in themes:
        if theme not in known:
            cause = Message("no puzzle has the theme {theme}", theme=quoted(theme))
            choices = Listing(known, choices=True)
            advice = Message("{cause}; choose {choices}", cause=cause, choices=choices)
            raise VeldheerError(advice if known else cause)
    return [puzzle for puzzle in puzzles if not themes or set(themes) & set(puzzle.themes)]
