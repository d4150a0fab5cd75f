"""What a puzzle is about. Themes are read from the positions and the steps' effects."""

from collections.abc import Iterator
from functools import lru_cache

from veldheer.board.board import Board
from veldheer.board.effects import firings, named_effects
from veldheer.board.games import Rules, loaded_game
from veldheer.board.move import Move
from veldheer.board.reports import play_reported, play_reported_turn
from veldheer.i18n import Message, Phrase
from veldheer.rules.report import Firing
from veldheer.tactics.motifs import motifs_in
from veldheer.tactics.puzzle import Goal, Puzzle

_GENERAL: dict[str, Phrase] = {
    "win_in_1": Message("Win in one"),
    "win_in_2": Message("Win in two"),
    "win_in_3": Message("Win in three"),
    "long_win": Message("A longer win"),
    "material": Message("Winning material"),
    "free_piece": Message("A free piece"),
    "fork": Message("A fork"),
    "pin": Message("A pin"),
    "skewer": Message("A skewer"),
    "discovered_attack": Message("A discovered attack"),
    "sacrifice": Message("A sacrifice"),
    "defence": Message("The only defence"),
}
# Nearly every solution has one of these.
_ORDINARY_EFFECTS = ("capture", "check")


def theme_titles(rules: Rules) -> dict[str, Phrase]:
    """By name: the general themes, and then the game's special rules. Not all need occur."""
    return _GENERAL | special_themes(rules)


@lru_cache(maxsize=32)
def special_themes(rules: Rules) -> dict[str, Phrase]:
    effects = named_effects(loaded_game(rules).definition)
    return {name: title for name, title, _ in effects if name not in _ORDINARY_EFFECTS}


def themes_of(puzzle: Puzzle) -> tuple[str, ...]:
    """In the order of `theme_titles`. The first always says what the goal is."""
    found = {_goal_theme(puzzle), *motifs_in(puzzle), *_needed_rules(puzzle)}
    return tuple(name for name in theme_titles(puzzle.rules) if name in found)


def _goal_theme(puzzle: Puzzle) -> str:
    if puzzle.goal is Goal.WIN:
        name = f"win_in_{puzzle.turn_count}"
        return name if name in _GENERAL else "long_win"
    return "material" if puzzle.goal is Goal.MATERIAL else "defence"


def _needed_rules(puzzle: Puzzle) -> Iterator[str]:
    """Those that take effect at some point, whichever good turn the solver chooses there."""
    for played in range(0, len(puzzle.moves), 2):
        board, needed = puzzle.board(played), set(special_themes(puzzle.rules))
        for turn in puzzle.good_turns(played):
            if needed:
                needed &= _rules_in(board.copy(stack=False), turn)
        yield from needed


def _rules_in(board: Board, turn: Move) -> set[str]:
    """A rule that only forbids something counts where it protects the piece that has moved."""
    fired = [one for report in play_reported_turn(board, turn.steps) for one in firings(report)]
    names = {one.name for one in fired if not _only_forbids(one)}
    if turn.to_cell and (replies := board.legal_steps):
        landed = board.rules.cells.index(turn.to_cell)
        fired = firings(play_reported(board, replies[:1])[0])
        names.update(one.name for one in fired if _only_forbids(one) and landed in one.barred)
    return names


def _only_forbids(firing: Firing) -> bool:
    return bool(firing.barred) and firing.barred == firing.cells
