"""Examples in which both sides go back and forth."""

from itertools import product

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.board.outcome import ENDINGS, result_sentence
from veldheer.board.step import Step
from veldheer.guide.content import Example
from veldheer.i18n import Message, Phrase
from veldheer.rules.primitives import NoProgress, PerpetualCheck, Repetition

_MOST_STEPS_TRIED = 12


def drawn_examples(rules: Rules, fens: list[str]) -> dict[str, Example]:
    """Repetition and the fifty moves, from the first position where both can go and return."""
    tests = [condition.test for condition in loaded_game(rules).definition.end_conditions]
    count = min(test.times for test in tests if isinstance(test, Repetition))
    clock = min((test.half_moves for test in tests if isinstance(test, NoProgress)), default=1)
    for fen in fens:
        if not (circle := _circle(Board(fen, game=rules))):
            continue
        turn, step = circle[0], Step(circle[0])
        again = Message(
            "Both sides have been going back and forth. Go from {origin} to {cell} once more.",
            origin=step.from_cell,
            cell=step.cell,
        )
        last = Message(
            "Nothing has happened for ages, and this is the last move of the fifty. "
            "Go from {origin} to {cell}.",
            origin=step.from_cell,
            cell=step.cell,
        )
        late = " ".join([*fen.split()[:4], str(clock - 1), "80"])
        # Counted from after the first turn, so that the reader's turn makes the last time.
        first = Board(fen, game=rules)
        first.push_uci(turn)
        before = (*circle[1:], *circle * (count - 2))
        limit = Message(
            "Nothing has happened for ages, and this is the last move before the limit. "
            "Go from {origin} to {cell}.",
            origin=step.from_cell,
            cell=step.cell,
        )
        repeated = _result(Board(first.fen(), game=rules), [*before, turn])
        timed_out = _result(Board(late, game=rules), [turn])
        examples = {
            "fifty-moves": Example(late, turn, f"^{turn}$", last, timed_out),
            "move-limit": Example(late, turn, f"^{turn}$", limit, timed_out),
        }
        # A short move limit ends the game before the position can be repeated.
        if clock == 1 or first.halfmove_clock + len(before) + 1 < clock:
            examples["repetition"] = Example(
                first.fen(), turn, f"^{turn}$", again, repeated, before
            )
        return examples
    return {}


def _result(board: Board, turns: list[str]) -> Phrase:
    _plays(board, turns)
    outcome = board.outcome(claim_draw=True)
    if outcome is None or outcome.winner is None:
        return Message("That makes it a draw.")
    winner = loaded_game(board.rules).definition.sides[not outcome.winner].name
    return result_sentence(winner, ENDINGS[outcome.termination])


def perpetual_example(checked: Board) -> Example | None:
    """If the check that was just given can be given again and again."""
    conditions = loaded_game(checked.rules).definition.end_conditions
    found = (
        (one.reason, one.test.times) for one in conditions if isinstance(one.test, PerpetualCheck)
    )
    reason, count = next(found, (None, 0))
    if reason is None:
        return None
    origin, cell = checked.peek().from_cell, checked.peek().to_cell
    for reply in _moves(checked) if origin else ():
        turn = f"{origin}{cell}"
        circle = [str(reply), f"{cell}{origin}", f"{reply.cell}{reply.from_cell}", turn]
        turns, board = circle * (count - 1), Board(checked.fen(), game=checked.rules)
        outcome = board.outcome() if _plays(board, turns) else None
        if outcome and (outcome.winner, outcome.termination.name) == (checked.turn, reason.name):
            task = Message(
                "You have been giving check over and over. Go from {origin} to {cell} once more, "
                "and see what goes wrong.",
                origin=origin,
                cell=cell,
            )
            result = Message("That was one check too many: you lose.")
            return Example(checked.fen(), turn, f"^{turn}$", task, result, tuple(turns[:-1]))
    return None


def _plays(board: Board, turns: list[str]) -> bool:
    """Plays them as far as they go. True if that is to the end."""
    for turn in turns:
        if board.is_game_over() or not board.is_legal(turn):
            return False
        board.push_uci(turn)
    return True


def _circle(start: Board) -> list[str] | None:
    """Four quiet turns that bring the position back."""
    replies = start.copy()
    if start.is_game_over() or start.is_check():
        return None
    replies.push_null()
    for there, reply in product(_moves(start), _moves(replies)):
        circle = [str(there), str(reply), *(f"{s.cell}{s.from_cell}" for s in (there, reply))]
        board = start.copy()
        # After a check the reader's turn might be a perpetual one.
        if not (_plays(board, circle[:1]) and not board.is_check() and _plays(board, circle[1:])):
            continue
        if board.halfmove_clock == start.halfmove_clock + 4 and board.is_repetition(2):
            return circle
    return None


def _moves(board: Board) -> list[Step]:
    return [step for step in board.legal_steps if step.action == "move"][:_MOST_STEPS_TRIED]
