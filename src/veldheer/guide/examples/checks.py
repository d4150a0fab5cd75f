"""Exercises in giving check, and in the three ways out of it."""

from collections.abc import Callable, Iterator
from functools import partial

from veldheer.board.board import Board
from veldheer.guide.content import Example
from veldheer.guide.examples.arranged import Arranger, Scene, accepting, boards_after, turns_in
from veldheer.guide.examples.staged import Pieces
from veldheer.i18n import Message, Phrase
from veldheer.rules.geometry import cells_in

# From the king's cell and the attacker's: a piece that could help.
_Helper = Callable[[int, int, Pieces], Pieces]
# From a turn's two cells, the king's and the attacker's: whether it is the way that is asked for.
_Way = Callable[[str | None, str | None, str, str], bool]


def giving_check_examples(arranger: Arranger) -> Iterator[Example]:
    victim = arranger.definition.crowned[-1]

    def arrange() -> Scene | None:
        king = arranger.king(victim)
        piece = arranger.anywhere(arranger.armies[1 - victim], king)
        return Scene(king | piece, *piece) if king and piece else None

    def judge(board: Board, scene: Scene) -> Example | None:
        if board.is_check():
            return None
        checks = [(turn, b) for turn, b in boards_after(board, turns_in(board)) if b.is_check()]
        # "Show me" should not give the piece away.
        plain = ((t, b) for t, b in checks if not t.promotion)
        sound = (t for t, b in plain if not b.is_attacked_by(b.turn, t.to_cell or ""))
        turn = next((t for t in sound if t.from_cell == arranger.names[scene.origin]), None)
        if turn is None or any(after.is_game_over() for _, after in checks):
            return None
        piece = scene.pieces[scene.origin].kind.name.definite
        task = Message("Give check with {piece}.", piece=piece)
        result = Message("Check! You attack {king}.", king=arranger.definition.king_name)
        miss = Message("That is not check yet. Try again.")
        accept = accepting(turn for turn, _ in checks)
        return Example(board.fen(), turn.uci(), accept, task, result, miss=miss)

    return filter(None, (arranger.example(arrange, judge) for _ in range(2)))


def ways_out_examples(arranger: Arranger) -> Iterator[Example]:
    color, king = arranger.definition.crowned[0], arranger.definition.king_name

    def captor(_king: int, attacker: int, pieces: Pieces) -> Pieces:
        return arranger.aiming_at(attacker, color, pieces)

    def shield(king: int, attacker: int, pieces: Pieces) -> Pieces:
        between = arranger.definition.geometry.between(king, attacker)
        if not between:
            return {}
        return arranger.aiming_at(arranger.random.choice(between), color, pieces, captures=False)

    ways: list[tuple[_Helper, _Way, Phrase]] = [
        (
            lambda *_: {},
            lambda origin, cell, king, attacker: origin == king and cell != attacker,
            Message("You are in check! Step away with {king}.", king=king),
        ),
        (
            captor,
            lambda _, cell, __, attacker: cell == attacker,
            Message("You are in check! Capture the attacker."),
        ),
        (
            shield,
            lambda origin, cell, king, attacker: origin != king and cell != attacker,
            Message("You are in check! Put a piece in between."),
        ),
    ]
    for helper, way, task in ways:
        arrange = partial(_checked_scene, arranger, color, helper)
        if example := arranger.example(arrange, partial(_way_out, way, task)):
            yield example


def _checked_scene(arranger: Arranger, color: int, helper: _Helper) -> Scene | None:
    if not (pieces := arranger.king(color)):
        return None
    [(king, state)] = pieces.items()
    # An attacker next to the king could simply be taken by it.
    near = cells_in(arranger.definition.reach[state.number][king].captures)
    attacker = arranger.aiming_at(king, 1 - color, dict.fromkeys((king, *near), state))
    attacker = attacker or arranger.aiming_at(king, 1 - color, pieces)
    if not attacker:
        return None
    pieces |= attacker
    return Scene(pieces | helper(king, next(iter(attacker)), pieces), king)


def _way_out(way: _Way, task: Phrase, board: Board, scene: Scene) -> Example | None:
    if not board.is_check() or len(board.checkers()) != 1:
        return None
    king, [attacker] = board.rules.cells[scene.origin], board.checkers()
    right = [t for t in turns_in(board) if way(t.from_cell, t.to_cell, king, attacker)]
    if not right:
        return None
    result = Message("You are out of check.")
    miss = Message("That gets you out of check too, but the task asks for another way. Try again.")
    accept = accepting(right)
    return Example(board.fen(), right[0].uci(), accept, task, result, miss=miss, is_riddle=True)
