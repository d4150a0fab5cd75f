"""The pieces to cut out: how many of each, and the shape of one."""

from collections import Counter
from typing import NamedTuple

from veldheer.board.board import Board
from veldheer.board.games import Rules, loaded_game
from veldheer.render.colours import PAPER
from veldheer.render.markup import CELL, circle, document, moved, path, polygon, stroke
from veldheer.render.pieces import has_arrows, has_double, look_of, piece_picture, scale_of
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import WHITE
from veldheer.rules.pieces import Kind

CUT_COLOUR = "#707070"
# Half a token's width, where a cell is 100. The small one leaves arrows and figures in view.
_LARGE, _SMALL = 46, 34
# How far each kind of picture reaches from its centre, before it is scaled.
_REACHES = {"diamond": 51, "counter": 51, "disc": 45}
_ART_REACH, _POINTER_REACH, _BADGE_REACH = 54, 51, 58
_WINDOW, _KINGS_WINDOW = 32.5, 29.5


class Stock(NamedTuple):
    """One side's pieces, by the number of their kind."""

    at_start: Counter[int]
    for_promotion: Counter[int]


def stock_of(rules: Rules, color: int) -> Stock:
    """Enough for any game: all pieces that can become some kind may do so at once."""
    definition, is_white = loaded_game(rules).definition, color == WHITE
    at_start = Counter[int]()
    # The usual start of a game that shuffles need not have the pieces of the others.
    for fen in {rules.start_fen(), rules.start_fen(0)}:
        board = Board(fen, game=rules)
        letters = [piece.letter for piece in board.piece_map().values() if piece.color == is_white]
        letters += [*board.reserve(is_white), *(board.waiting_piece(is_white) or "")]
        at_start |= Counter(definition.kind_lettered[letter.upper()].number for letter in letters)
    for_promotion = Counter[int]()
    for number, count in at_start.items():
        for_promotion.update(dict.fromkeys(_later_kinds(definition, number), count))
    return Stock(at_start, for_promotion)


def _later_kinds(definition: Definition, number: int) -> list[int]:
    kinds = [number]
    for kind in kinds:
        kinds.extend(later for later in definition.kinds[kind].promotions if later not in kinds)
    return kinds[1:]


def has_window(definition: Definition, kind: Kind) -> bool:
    return look_of(definition, kind) == "counter" and any(definition.geometry.figures)


def token_room(definition: Definition) -> float:
    """The width that the largest token takes on a sheet, as a share of a cell."""
    return (2 * max(_half_width(definition, kind) for kind in definition.kinds) + 2) / CELL


def _half_width(definition: Definition, kind: Kind) -> int:
    look = look_of(definition, kind)
    shows_figure = look == "counter" and not has_arrows(definition)
    half = _SMALL if any(definition.geometry.figures) and not shows_figure else _LARGE
    return half + 3 if look == "diamond" else half


def token_svg(definition: Definition, color: int, kind: Kind, language: str) -> str:
    """With the line to cut along. One token serves for every facing."""
    look, state = look_of(definition, kind), definition.facing_forward(color, kind.number)
    scale, is_plain = scale_of(definition, look), not any(definition.geometry.figures)
    half, room = _half_width(definition, kind), CELL * token_room(definition)
    reach: float = _REACHES.get(look, _ART_REACH) * scale
    if definition.rotation and look != "diamond":
        reach = max(reach, _POINTER_REACH)
    if look not in ("diamond", "disc") and has_double(definition, kind):
        reach = _BADGE_REACH

    cut, background = circle(0, 0, half), "none"
    if look == "diamond":
        cut = polygon([(0, -half), (half, 0), (0, half), (-half, 0)])
    elif look not in _REACHES:
        background = PAPER if has_arrows(definition) else "none"
        # Straight lines are quicker to cut, but a square would hide lines, and cannot be turned.
        if is_plain and definition.geometry.is_grid and not definition.rotation:
            cut = polygon([(-half, -half), (half, -half), (half, half), (-half, half)])
            reach = CELL / 2
    zoom = (half - 1.5) / reach
    if has_window(definition, kind):
        window = _KINGS_WINDOW if definition.is_king(state) else _WINDOW
        cut += circle(0, 0, window * scale * zoom)
    picture = piece_picture(definition, state, color == WHITE, language)
    content = (
        path(cut, fill=background)
        + moved(picture, scale=zoom)
        + stroke(cut, CUT_COLOUR, 0.8, stroke_dasharray="3.5 2")
    )
    return document(content, (-room / 2, -room / 2, room, room))
