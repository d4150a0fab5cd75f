"""Replays the exercises of a learning path, and checks that each asks what it says."""

import re

from support.exercises import shows
from veldheer.board.games import loaded_game
from veldheer.guide.path import LEVEL_STEPS, path_for


def steps_of(rules):
    chapters = path_for(rules, is_builtin=loaded_game(rules).is_builtin)
    steps = [step for chapter in chapters for step in chapter.steps]
    assert len({step.key for step in steps}) == len(steps)
    return {step.key: step for step in steps}


def after(board, *turns):
    board = board.copy()
    for turn in turns:
        board.push_uci(str(turn))
    return board


def praised(example, board):
    """The turns that do the task, and the others."""
    turns = [turn.uci() for turn in board.legal_moves]
    right = [turn for turn in turns if re.search(example.accept, turn)]
    return right, [turn for turn in turns if turn not in right]


def can_capture(board):
    count = sum(piece.color != board.turn for piece in board.piece_map().values())
    for step in board.legal_steps:
        board.push_step(step)
        left = [piece.color for piece in board.piece_map().values()]
        board.pop_step()
        if left.count(not board.turn) < count or board.effects(step).captured:
            return True
    return False


def has_won(board, color):
    """Or must, whatever the opponent answers."""
    if board.is_game_over():
        return board.outcome().winner == color
    ends = (after(board, reply).outcome() for reply in board.legal_moves)
    waits = loaded_game(board.rules).definition.loses_to_win
    return waits and all(end and end.winner == color for end in ends)


def check_collecting(example, board, rules):
    left, color = set(example.targets), board.turn
    [(cell, piece)] = [one for one in board.piece_map().items() if one[1].color == color]
    assert cell not in left
    for turn in (example.turn, *example.later):
        assert left
        move = board.push_uci(turn)
        assert board.piece_at(move.to_cell)[:2] == piece[:2]
        left.discard(move.to_cell)
        board.turn = color
    assert not left
    assert board.rules != rules


def check_safety(key, example, board):
    right, wrong = praised(example, board)
    assert not any(can_capture(after(board, turn)) for turn in right)
    assert example.replies
    for turn, reply in example.replies.items():
        assert turn in wrong
        assert after(board, turn).is_capture(reply)
    if key == "fleeing":
        assert example.replies.keys() == set(wrong)
        passed = board.copy()
        passed.push_null()
        assert can_capture(passed)
    else:
        assert all(map(board.is_capture, right))


def check_win(example, board):
    right, wrong = praised(example, board)
    assert wrong
    assert all(has_won(after(board, turn), board.turn) for turn in right)
    assert not any(
        after(board, turn).outcome() and has_won(after(board, turn), board.turn) for turn in wrong
    )
    for turn, reply in example.replies.items():
        assert after(board, turn, reply).outcome().winner == board.turn


def check_example(key, example, rules):
    board = example.board(rules)
    if example.targets:
        return check_collecting(example, board, rules)
    assert not board.is_game_over(claim_draw=True)
    assert re.search(example.accept, example.turn)
    played = after(board, example.turn)
    assert not (example.refused and board.is_legal(example.refused))
    if key in ("fleeing", "free"):
        check_safety(key, example, board)
    elif key == "win-in-one":
        check_win(example, board)
    elif key == "check":
        assert all(after(board, turn).is_check() for turn in praised(example, board)[0])
    elif key == "out-of-check":
        assert board.is_check()
    elif key == "castling-conditions":
        assert board.explain(example.refused)
    else:
        assert shows(key, board, played)
    return None


def check_path(rules):
    steps = steps_of(rules)
    assert list(steps)[-3:] == list(LEVEL_STEPS)
    for key, step in steps.items():
        for example in step.examples:
            try:
                check_example(key, example, rules)
            except AssertionError as error:
                raise AssertionError(f"{key}: {example}") from error
    return steps
