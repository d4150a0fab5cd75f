"""Any position as an SVG or PNG picture."""

from collections.abc import Iterable, Mapping, Sequence

from veldheer.board.board import Board, shown_position
from veldheer.board.games import loaded_game
from veldheer.board.piece import WHITE
from veldheer.board.step import Step
from veldheer.core.setup import setup_of
from veldheer.errors import LimitError, VeldheerError, checked_language
from veldheer.i18n import Listing, Message, quoted
from veldheer.render.annotations import LAST_TURN, Annotations, Arrow, LastMove, annotations_of
from veldheer.render.description import description, title
from veldheer.render.empty_board import ground, printing
from veldheer.render.faces import PIECE_SETS, PieceSet
from veldheer.render.layout import Layout, layout_of
from veldheer.render.marks import arrow_mark, check_mark, cross_mark, fill_mark, last_move_mark
from veldheer.render.markup import CELL, Placed, document, element, stamped, text
from veldheer.render.pieces import piece_picture
from veldheer.render.trays import tray_pieces
from veldheer.rules.definition import Definition
from veldheer.rules.directions import seen_from

MIN_SIZE, MAX_SIZE = 16, 4096
_MAX_HEIGHT = 2 * MAX_SIZE
_SVG_CELL_PIXELS, _PNG_CELL_PIXELS = 50, 80


class Svg(str):
    """Text that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


class Png(bytes):
    """Bytes that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_png_(self) -> bytes:
        return bytes(self)


def svg(
    board: Board,
    *,
    size: int | None = None,
    coordinates: bool = True,
    lastmove: LastMove = LAST_TURN,
    arrows: Iterable[Arrow] = (),
    fill: Mapping[str, str] | None = None,
    cells: Iterable[str] = (),
    orientation: bool = WHITE,
    language: str = "en",
    pieces: PieceSet = "symbols",
) -> str:
    """`size` is the width in pixels, and `orientation` the side at the bottom.

    An arrow is `(from_cell, to_cell)` or `(from_cell, to_cell, colour)`, with any colour of
    CSS. The same cell twice gives a ring. `fill` gives cells a colour, and `cells` get a cross.

    With `pieces="moves"`, wedges such as those of shogi show their moves instead of their symbols.
    With `pieces="pictures"`, they and wooden discs such as those of xiangqi show pictures.
    """
    layout = _layout(board, orientation, coordinates)
    pixels = _pixels(layout, size, _SVG_CELL_PIXELS)
    annotations = annotations_of(board, lastmove, arrows, fill, cells)
    return Svg(_drawn(board, layout, pixels, annotations, language, pieces))


def png(
    board: Board,
    *,
    size: int | None = None,
    coordinates: bool = True,
    lastmove: LastMove = LAST_TURN,
    arrows: Iterable[Arrow] = (),
    fill: Mapping[str, str] | None = None,
    cells: Iterable[str] = (),
    orientation: bool = WHITE,
    language: str = "en",
    pieces: PieceSet = "symbols",
) -> bytes:
    """The picture that `svg` gives, as a PNG file's contents."""
    layout = _layout(board, orientation, coordinates)
    pixels = _pixels(layout, size, _PNG_CELL_PIXELS)
    annotations = annotations_of(board, lastmove, arrows, fill, cells)
    return Png(rasterized(_drawn(board, layout, pixels, annotations, language, pieces)))


def board_picture(board: Board, language: str) -> str:
    """The board and its pieces alone, to show what a game looks like."""
    layout = layout_of(loaded_game(board.rules).definition, coordinates=False, trays=False)
    return _drawn(board, layout, _pixels(layout, None, _SVG_CELL_PIXELS), Annotations(), language)


def rasterized(image: str) -> bytes:
    import resvg_py

    # Loading fonts is slow, and only a character that we have no outline of needs them.
    return bytes(resvg_py.svg_to_bytes(svg_string=image, skip_system_fonts="<text" not in image))


def _layout(board: Board, orientation: bool, coordinates: bool) -> Layout:
    if not isinstance(board, Board):
        raise TypeError(f"expected a Board, not {type(board).__name__}")
    if orientation not in (True, False):
        raise VeldheerError(Message("the orientation must be WHITE or BLACK"))
    definition = loaded_game(board.rules).definition
    return layout_of(definition, orientation=bool(orientation), coordinates=coordinates)


def _pixels(layout: Layout, size: int | None, cell_pixels: int) -> tuple[int, int]:
    if size is None:
        size = round(layout.width * cell_pixels / CELL)
    most = min(MAX_SIZE, int(_MAX_HEIGHT * layout.width / layout.height))
    if not (isinstance(size, int) and MIN_SIZE <= size <= most):
        raise LimitError(
            Message(
                "the size must be a whole number from {least} to {most}", least=MIN_SIZE, most=most
            )
        )
    return size, max(1, round(size * layout.height / layout.width))


def _drawn(
    board: Board,
    layout: Layout,
    pixels: tuple[int, int],
    annotations: Annotations,
    language: str,
    piece_set: PieceSet = "symbols",
) -> str:
    language = checked_language(language)
    _check_piece_set(piece_set)
    definition = loaded_game(board.rules).definition
    with seen_from(layout.orientation):
        summary = description(board, definition, annotations, language)
    heading = title(board, definition).render(language)
    salt = f"{heading}{summary}{layout}{pixels}"

    marks = [
        Placed(fill_mark(definition.cell_shape, colour), layout.centres[cell])
        for cell, colour in annotations.fills
    ]
    marks += _last_move_marks(definition, layout, annotations.steps)
    marks += _check_marks(board, definition, layout)
    pieces = board_pieces(board, definition, layout, language, piece_set)
    pieces += tray_pieces(board, definition, layout, language, piece_set)
    content = (
        element("title", text(heading))
        + element("desc", text(summary))
        + ground(definition, layout)
        + stamped(marks, salt)
        + printing(definition, layout, salt)
        + stamped(pieces, salt)
        + stamped((_cross(board, layout, cell) for cell in annotations.crosses), salt)
        + "".join(
            arrow_mark(layout.centres[origin], layout.centres[target], colour)
            for origin, target, colour in annotations.arrows
        )
    )
    return document(
        content,
        (0, 0, layout.width, layout.height),
        width=pixels[0],
        height=pixels[1],
        role="img",
        lang=language,
    )


def _check_piece_set(piece_set: PieceSet) -> None:
    if piece_set not in PIECE_SETS:
        raise VeldheerError(
            Message(
                "the set of pieces {name} is not known; choose {known}",
                name=quoted(piece_set),
                known=Listing(PIECE_SETS, choices=True),
            )
        )


def _last_move_marks(definition: Definition, layout: Layout, steps: Sequence[Step]) -> list[Placed]:
    touched = dict.fromkeys(cell for step in steps for cell in (step.from_cell, step.cell) if cell)
    arrivals = set()
    for step in steps:
        if step.action in ("move", "place"):
            arrivals.discard(step.from_cell)
            arrivals.add(step.cell)
    shape = definition.cell_shape
    return [
        Placed(last_move_mark(shape, is_arrival=cell in arrivals), layout.centres[cell])
        for cell in touched
    ]


def _cross(board: Board, layout: Layout, cell: str) -> Placed:
    x, y = layout.centres[cell]
    if board.piece_at(cell):
        # In a corner, so that the piece can still be read.
        return Placed(cross_mark(), (x - 29, y - 29), 0.75)
    return Placed(cross_mark(), (x, y))


def _check_marks(board: Board, definition: Definition, layout: Layout) -> list[Placed]:
    if not board.is_check():
        return []
    geometry = definition.geometry
    return [
        Placed(
            check_mark(has_window=bool(geometry.figures[geometry.cell_named[cell]])),
            layout.centres[cell],
        )
        for cell, piece in board.piece_map().items()
        if piece.color == board.turn
        and definition.kind_lettered[piece.letter].number == definition.king
    ]


def board_pieces(
    board: Board, definition: Definition, layout: Layout, language: str, piece_set: PieceSet
) -> list[Placed]:
    numbers = setup_of(shown_position(board)).cells
    pictures = {
        number: piece_picture(
            definition, definition.states[number], layout.orientation, language, piece_set
        )
        for number in set(numbers) - {0}
    }
    return [
        Placed(pictures[number], centre)
        for number, centre in zip(numbers, layout.centres.values(), strict=True)
        if number
    ]
