"""Diagrams that stay readable at four centimetres, and from a photocopier."""

from collections.abc import Iterable, Iterator

from veldheer.board.board import Board
from veldheer.board.games import loaded_game
from veldheer.board.piece import Piece
from veldheer.printing.pictures import INK, frameless, outline
from veldheer.printing.typesetting import Data
from veldheer.render import colours
from veldheer.render.annotations import Annotations, Arrow, annotations_of
from veldheer.render.artwork.objects import CROWN
from veldheer.render.description import description
from veldheer.render.diagram import board_pieces
from veldheer.render.empty_board import empty_board
from veldheer.render.faces import PieceSet
from veldheer.render.font.lettering import lettering
from veldheer.render.hexagons import label_spots
from veldheer.render.layout import Layout, layout_of
from veldheer.render.marks import arrow_mark
from veldheer.render.markup import (
    CELL,
    Placed,
    Spot,
    document,
    element,
    moved,
    path,
    rounded,
    stamped,
)
from veldheer.render.pieces import look_of, piece_picture
from veldheer.render.reserves import counted_reserve
from veldheer.rules.definition import Definition
from veldheer.rules.geometry import file_letter

_WHITE = "#fff"
# On a screen's colours, a grey print would hide the dark pieces, and take much toner.
_PAPER_COLOURS = {
    **dict.fromkeys((colours.LIGHT_SQUARE, colours.PAPER, colours.WOOD), _WHITE),
    colours.PAPER_HEXAGONS[0]: _WHITE,
    colours.DARK_SQUARE: "#c4c4c4",
    **dict.fromkeys((colours.HEXAGONS[1], colours.PAPER_HEXAGONS[1]), "#e6e6e6"),
    **dict.fromkeys((colours.DARK_PAPER, colours.PAPER_HEXAGONS[2]), "#dcdcdc"),
    # White counters are mere rings, which need some grey around them.
    colours.CORK: "#e6e6e6",
    colours.DARK_CORK: "#cdcdcd",
    colours.PRINT: "#777",
    colours.WEDGE_WOODS[0]: _WHITE,
    colours.WEDGE_WOODS[1]: "#d4d4d4",
}
# As shares of the board's longer side, so that they are equally large on paper in every game.
_LABEL_SHARE, _OUTLINE_SHARE = 0.036, 0.006
_RESERVE_WIDTH, _RESERVE_GAP, _COUNT_HEIGHT = 108, 12, 40
_CROWN_OVERHANG = 16
_ICON = (-52, -52, 104, 104)


def small_diagram(
    board: Board, language: str, pieces: PieceSet, arrows: Iterable[Arrow] = ()
) -> Data:
    """The side to move is at the bottom, with its reserve on the right and the other on the left.

    A check is not marked: to see it is part of the puzzle.
    """
    definition = loaded_game(board.rules).definition
    layout = layout_of(definition, orientation=board.turn, coordinates=False, trays=False)
    longer_side = max(layout.width, layout.height)
    label, line = _LABEL_SHARE * longer_side, _OUTLINE_SHARE * longer_side
    margin = 1.9 * label
    # Hexagons have coordinates all round.
    rim = margin if definition.geometry.has_hexagons else line
    left, top, right, bottom = -margin, -rim, layout.width + rim, layout.height + margin

    content = frameless(empty_board(definition, layout)) + outline(definition, layout, line)
    content += stamped(board_pieces(board, definition, layout, language, pieces))
    if crowns := _crowns(board, definition, layout):
        content, top = content + crowns, min(top, -_CROWN_OVERHANG)
    for text, spot in _coordinates(definition, layout, margin / 2):
        content += lettering(text, INK, label, spot)
    if definition.has_reserve:
        beside = _RESERVE_GAP + _RESERVE_WIDTH
        content += _reserve(board, not board.turn, left - beside, layout, language, pieces)
        content += _reserve(board, board.turn, right + _RESERVE_GAP, layout, language, pieces)
        left, right = left - beside - line, right + beside + line
    for origin, target, colour in annotations_of(board, None, arrows, None, ()).arrows:
        content += arrow_mark(layout.centres[origin], layout.centres[target], colour)
    width, height = right - left, bottom - top
    return {
        "svg": document(_in_paper_colours(content, definition), (left, top, width, height)),
        "cells": (width / CELL, height / CELL),
        "alt": description(board, definition, Annotations(), language),
    }


def side_icon(board: Board, language: str, pieces: PieceSet) -> str | None:
    """A piece of the side to move, since a colour's name says little in black and white."""
    game = loaded_game(board.rules)
    own = [piece for piece in board.piece_map().values() if piece.color == board.turn]
    kings = [piece for piece in own if game.kind_lettered(piece.letter) is game.king_kind]
    if not own:
        return None
    picture = _upright(board, (kings or own)[0], language, pieces)
    return document(_in_paper_colours(picture, game.definition), _ICON)


def _upright(board: Board, piece: Piece, language: str, pieces: PieceSet) -> str:
    definition = loaded_game(board.rules).definition
    state = definition.facing_forward(
        not piece.color, definition.kind_lettered[piece.letter].number
    )
    return piece_picture(definition, state, board.turn, language, pieces)


def _in_paper_colours(markup: str, definition: Definition) -> str:
    """The lighter side keeps only a tint of its colour: in grey, green and blue are too alike."""
    fills = (paint.fill for paint in colours.side_paints(definition))
    light = min(fills, key=lambda fill: colours.contrast(fill, "#ffffff"))
    tint = "#" + bytes(255 - (255 - value) // 5 for value in bytes.fromhex(light[1:])).hex()
    for colour, on_paper in (_PAPER_COLOURS | {light: tint}).items():
        markup = markup.replace(f'"{colour}"', f'"{on_paper}"')
    return markup


def _crowns(board: Board, definition: Definition, layout: Layout) -> str:
    """A counter that is a king stands out by being red, and its own crown is too small here."""
    if (
        definition.king is None
        or look_of(definition, definition.kinds[definition.king]) != "counter"
    ):
        return ""
    crown = rounded(moved(path(CROWN, fill=_WHITE, stroke=INK, stroke_width=6), (0, -40), 0.95))
    letter = definition.kinds[definition.king].letter
    cells = (cell for cell, piece in board.piece_map().items() if piece.letter == letter)
    return "".join(moved(crown, layout.centres[cell]) for cell in cells)


def _coordinates(
    definition: Definition, layout: Layout, distance: float
) -> Iterator[tuple[str, Spot]]:
    if definition.geometry.has_hexagons:
        centres, white_below = layout.centres.values(), layout.orientation
        yield from label_spots(definition.geometry, centres, distance, white_below=white_below)
        return
    for file, x in enumerate(layout.files):
        yield file_letter(file), (x, layout.height + distance)
    for rank, y in enumerate(layout.ranks):
        yield str(rank + 1), (-1.1 * distance, y)


def _reserve(
    board: Board, color: bool, left: float, layout: Layout, language: str, pieces: PieceSet
) -> str:
    """A column in a box. It fills up from its owner's end."""
    held = counted_reserve(board, loaded_game(board.rules).definition, color)
    heights = [CELL + (1.3 * _COUNT_HEIGHT if count > 1 else 0) for _, count in held]
    whole = sum(heights) or CELL / 2
    scale = min(1, layout.height / whole)
    top = layout.height - scale * whole if color == board.turn else 0
    box = element(
        "rect",
        x=left,
        y=top,
        width=_RESERVE_WIDTH,
        height=scale * whole,
        rx=10,
        fill="none",
        stroke=INK,
        stroke_width=2,
    )
    placed, middle = [], left + _RESERVE_WIDTH / 2
    for (kind, count), height in zip(held, heights, strict=True):
        picture = _upright(board, Piece(kind.letter, color), language, pieces)
        placed.append(Placed(picture, (middle, top + scale * CELL / 2), 0.94 * scale))
        if count > 1:
            label = lettering(f"x{count}", INK, _COUNT_HEIGHT)
            placed.append(Placed(label, (middle, top + scale * (CELL + _COUNT_HEIGHT / 2)), scale))
        top += scale * height
    return box + stamped(placed, str(color))
