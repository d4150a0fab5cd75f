"""Exercises in keeping pieces safe: flee from an attack, and capture only what is not protected."""

from collections.abc import Iterator

from veldheer.board.board import Board
from veldheer.board.move import Move
from veldheer.guide.content import Example
from veldheer.guide.examples.arranged import Arranger, Scene, accepting, boards_after, turns_in
from veldheer.guide.examples.staged import finish_turn
from veldheer.i18n import Message
from veldheer.rules.geometry import BLACK, WHITE, cells_in

_EXERCISES_A_STEP = 3


def fleeing_examples(arranger: Arranger) -> Iterator[Example]:
    def arrange() -> Scene | None:
        if not (pieces := arranger.anywhere(arranger.fighters(WHITE), {})):
            return None
        [(origin, state)] = pieces.items()
        ways_out = list(cells_in(arranger.definition.reach[state.number][origin].moves))
        if len(ways_out) < 2:
            return None
        pieces |= arranger.aiming_at(origin, BLACK, pieces)
        if arranger.armies[BLACK]:
            pieces |= arranger.aiming_at(arranger.random.choice(ways_out), BLACK, pieces)
        return Scene(pieces, origin)

    def judge(board: Board, scene: Scene) -> Example | None:
        cell, turns = arranger.names[scene.origin], turns_in(board)
        is_quiet = not any(turn.to_cell in board.piece_map() for turn in turns)
        if not (is_quiet and _is_threatened(board, cell)):
            return None
        if (replies := _capturing_replies(board, turns)) is None:
            return None
        flights = [turn for turn in turns if turn.from_cell == cell and len(turn.steps) == 1]
        safe = [turn for turn in flights if turn.uci() not in replies]
        if not 0 < len(safe) < len(flights):
            return None
        task = Message(
            "{piece} on {cell} is attacked. Find a move after which nothing can be captured.",
            piece=scene.pieces[scene.origin].kind.name.definite,
            cell=cell,
        )
        accept = accepting(turn for turn in turns if turn.uci() not in replies)
        result = Message("Now you are safe.")
        return Example(board.fen(), safe[0].uci(), accept, task, result, replies=replies)

    return filter(None, (arranger.example(arrange, judge) for _ in range(_EXERCISES_A_STEP)))


def free_piece_examples(arranger: Arranger) -> Iterator[Example]:
    def arrange() -> Scene | None:
        if not (pieces := arranger.anywhere(arranger.fighters(WHITE), {})):
            return None
        [(origin, state)] = pieces.items()
        in_reach = list(cells_in(arranger.definition.reach[state.number][origin].captures))
        for _ in range(2):
            pieces |= arranger.on_one_of(in_reach, arranger.armies[BLACK], pieces)
        if len(pieces) < 3:
            return None
        return Scene(pieces | arranger.aiming_at([*pieces][-1], BLACK, pieces), origin)

    def judge(board: Board, scene: Scene) -> Example | None:
        turns, standing = turns_in(board), board.piece_map()
        captures = [turn for turn in turns if turn.to_cell in standing]
        plain = [turn for turn in captures if len(turn.steps) == 1]
        if len(plain) != 2 or any(map(board.is_king_attacked, (True, False))):
            return None
        if (replies := _capturing_replies(board, captures)) is None:
            return None
        free, guarded = sorted(plain, key=lambda turn: turn.uci() in replies)
        reply = replies.get(guarded.uci())
        if free.uci() in replies or not reply or Move(reply).to_cell != guarded.to_cell:
            return None
        task = Message("You can capture two pieces. Take the one that is not protected.")
        result = Message("That piece was free, and yours is safe.")
        right = (t for t in captures if t.to_cell == free.to_cell and t.uci() not in replies)
        return Example(board.fen(), free.uci(), accepting(right), task, result, replies=replies)

    return filter(None, (arranger.example(arrange, judge) for _ in range(_EXERCISES_A_STEP)))


def _is_threatened(board: Board, cell: str) -> bool:
    """Whether the opponent could capture there if it were its turn, and no king is attacked."""
    if any(map(board.is_king_attacked, (True, False))):
        return False
    passed = board.copy()
    passed.push_null()
    return any(step.action == "move" and step.cell == cell for step in passed.legal_steps)


def _capturing_replies(board: Board, turns: list[Move]) -> dict[str, str] | None:
    """By turn, for those that let the opponent capture. None if one of the turns ends the game."""
    replies = {}
    for turn, after in boards_after(board, turns):
        if after.is_game_over():
            return None
        own = {cell for cell, piece in after.piece_map().items() if piece.color == board.turn}
        moves = (step for step in after.legal_steps if step.action == "move")
        captures = [step for step in moves if step.cell in own or step.cell == after.ep_cell]
        if captures:
            telling = min(captures, key=lambda step: step.cell != turn.to_cell)
            replies[turn.uci()] = finish_turn(after, telling)
    return replies
