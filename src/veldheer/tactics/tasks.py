"""What a puzzle asks of its solver, on the page and on paper."""

from veldheer.i18n import Message, Phrase
from veldheer.tactics.puzzle import Goal, Puzzle


def task_of(puzzle: Puzzle) -> Phrase:
    if puzzle.goal is Goal.MATERIAL:
        return Message("Win material: gain more than you give up.")
    if puzzle.goal is Goal.DEFEND:
        return Message("You are about to lose. Find the only defence.")
    is_mate = puzzle.board(len(puzzle.moves)).is_checkmate()
    if (count := puzzle.turn_count) == 1:
        return Message("Checkmate in one move.") if is_mate else Message("Win in one move.")
    task = Message("Checkmate in {count} moves.") if is_mate else Message("Win in {count} moves.")
    return task.filled(count=count)
