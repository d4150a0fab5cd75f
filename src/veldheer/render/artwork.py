"""The outlines of the set. Each fills a cell, and serves both as a piece and as a figure."""

from typing import NamedTuple

from veldheer.render.colours import Paint
from veldheer.render.markup import circle, mirrored, path, polar, polygon, stroke


class Art(NamedTuple):
    outline: str
    # Drawn on the fill.
    lines: str = ""
    spots: str = ""
    # The part that is turned away from the light.
    shade: str = ""
    # Small parts with their own outline, such as the pearls of a crown.
    knobs: str = ""
    # A part that lies in front of the rest.
    front: "Art | None" = None


def _turned(half: str, lines: str = "", spots: str = "", knobs: str = "") -> Art:
    """A shape as from a lathe, given by its right half."""
    return Art(mirrored(half), lines, spots, half, knobs)


_FOOT = "Q30 31 30 36L30 41L0 41"
_WAIST = "L22 16Q25 19 22 21L18 22Q19 28 24 31" + _FOOT
_WAIST_LINES = "M-19 13H19M-18 22H18M-24 31H24"

_KING = _turned(
    "M0-46L4-46L4-40L10.5-40L10.5-32L4-32L4-26Q8-24 10-19C19-25 34-22 34-9C34 1 24 6 19 13"
    + _WAIST,
    _WAIST_LINES + "M10-19C12-10 8 2 6 13M-10-19C-12-10-8 2-6 13",
)
_QUEEN = _turned(
    "M0-36L7-10L18-32L19.5-7L34-22C30-9 24 3 19 13" + _WAIST,
    _WAIST_LINES,
    knobs="".join(
        circle(x, y, 5) for x, y in ((0, -39), (19, -35), (-19, -35), (35, -25), (-35, -25))
    ),
)
_ROOK = _turned(
    "M0-37L6-37L6-28L14-28L14-37L26-37L26-19L17-11C17 3 18 13 20 22L25 26L25 31" + _FOOT,
    "M-26-19H26M-17-11H17M-20 22H20M-25 31H25",
)
_BISHOP = _turned(
    "M0-35C10-28 20-19 20-8C20-1 16 4 11 7L17 9Q20 12 17 14L9 15C10 23 15 28 23 31" + _FOOT,
    "M-11 7H11M-9 15H9M-23 31H23",
    spots="M8-28L12.5-24L1-8Q-3-7-3-11Z",
    knobs=circle(0, -39, 5.5),
)
_PAWN = _turned(
    "M0-33C8-33 13.5-27 13.5-20C13.5-15 11-11 8-9L15-5Q18-2 15 0L8 1C8 15 13 25 20 31"
    "Q26 31 26 36L26 41L0 41",
    "M-8-9H8M-20 31H20",
)
_KNIGHT = Art(
    "M-22 31C-23 18-8 12-4 0C-8 4-14 3-18 6C-21 8-22 13-28 13C-33 13-39 9-39 3C-39-2-31-10-27-18"
    "C-25-24-21-28-16-31L-16-43Q-8-41-3-34C25-36 39-8 26 31Q30 31 30 36V41H-30V36Q-30 31-22 31Z",
    "M-22 31H26M-4 0Q0-4 0-10M-35 10L-29 5M-1-25C17-24 24-2 16 31",
    spots="M-22-13Q-20-21-12-20Q-13-12-22-13Z" + circle(-32, 0, 1.8),
    shade="M-3-34C25-36 39-8 26 31Q30 31 30 36V41H0V31H16C24-2 17-24-1-25Z",
)
_STAR = Art(
    polygon((x, y + 4) for x, y in (polar(22 if n % 2 else 48, 36 * n) for n in range(10))),
    shade="".join(
        polygon((x, y + 4) for x, y in ((0, 0), polar(48, 72 * n), polar(22, 72 * n + 36)))
        for n in range(5)
    ),
)
_OMEGA = _turned(
    "M0-39C21-39 35-25 35-7C35 6 29 16 21 22L35 22L35 37L6 37L6 17C14 13 18 5 18-6C18-17 11-24 0-24"
)
_CAMEL = Art(
    "M-43-18C-48-20-47-27-41-28Q-37-33-29-32L-24-36L-22-28C-21-20-22-10-16-10C-13-12-13-28-3-28"
    "C6-28 5-16 9.5-16C14-16 13-28 22-28C31-28 31-15 36-9C41-3 39 6 35 12L37 24L34 39H25L28 25"
    "L23 15L20 25L21 39H12L12 24L13 14Q8 16 3 15L4 39H-5L-5 17L-9 26L-9 39H-19L-17 24L-16 11"
    "C-30 10-35-3-34-18Q-39-16-43-18Z",
    spots=circle(-32, -25, 2),
)
_ELEPHANT = Art(
    "M-22-32Q-14-33-8-28C3-32 19-32 29-27C39-22 43-9 40 3L37 15V35H22L21 18Q12 21 3 18L2 35H-13"
    "L-14 9Q-21 7-26 1C-31 6-32 14-30 21Q-29 26-23 25L-22 33C-34 36-40 28-41 17C-43 5-42-8-39-17"
    "Q-35-30-22-32Z",
    "M-17-22C-8-30 6-25 6-12C6-1-2 8-9 7Q-15 4-17-5",
    spots=circle(-28, -16, 2.7),
    front=Art("M-27-4Q-35 5-47 0Q-39 14-23 3Z"),
)
_DORJE = Art(
    mirrored(
        "M0-48L4-44C16-44 27-40 27-31C27-22 16-17 8-15L5-8L5 8L8 15C16 17 27 22 27 31"
        "C27 40 16 44 4 44L0 48"
    )
    # The openings between the prongs run the other way round, which makes them holes.
    + "M4-38V-21Q20-25 20-31Q20-37 4-38ZM-4-38Q-20-37-20-31Q-20-25-4-21Z"
    "M4 38Q20 37 20 31Q20 25 4 21ZM-4 38V21Q-20 25-20 31Q-20 37-4 38Z",
    front=Art(circle(0, 0, 11)),
)
_CANNON = Art(
    "M-30-11L25-30L25-33L34-36L42-13L33-10L31-13L-21 15C-27 17-33 15-36 9C-44 11-47 1-39-1"
    "Q-38-8-30-11ZM-12 15L-4 27L-27 37H-36V30Z",
    "M25-30L31-13",
    front=Art(
        circle(2, 17, 21),
        circle(2, 17, 14.5) + "M2 3V31M-10 10L14 24M-10 24L14 10",
        circle(2, 17, 4),
    ),
)
_ROCKET = _turned(
    "M0-48C12-38 17-22 16-6L15 7L28 21L28 37L12 26L9 26L8 31L6 31Q8 39 0 48",
    "M-12-30H12M15 7L12 26M-15 7L-12 26M-9 29H9",
    spots=circle(0, -12, 7),
)

ART = {
    "king": _KING,
    "queen": _QUEEN,
    "rook": _ROOK,
    "bishop": _BISHOP,
    "knight": _KNIGHT,
    "pawn": _PAWN,
    "star": _STAR,
    "omega": _OMEGA,
    "camel": _CAMEL,
    "elephant": _ELEPHANT,
    "dorje": _DORJE,
    "cannon": _CANNON,
    "rocket": _ROCKET,
}
CROWN = "M-19 14L-25-13L-11-2L0-20L11-2L25-13L19 14Z"

_LOOKS_OF_SYMBOLS = {
    symbol: look
    for look, symbols in {
        "king": "♔♚",
        "queen": "♕♛",
        "rook": "♖♜",
        "bishop": "♗♝",
        "knight": "♘♞",
        "pawn": "♙♟",
        "star": "★☆",
        "omega": "Ω",
    }.items()
    for symbol in symbols
}


def look_of_symbol(symbol: str) -> str:
    return _LOOKS_OF_SYMBOLS.get(symbol, "")


def as_piece(art: Art, paint: Paint, line_width: float = 3) -> str:
    return (
        path(art.outline, fill=paint.fill)
        + path(art.shade, fill=paint.outline, fill_opacity=0.14)
        + stroke(art.lines, paint.detail, line_width * 0.8)
        + path(art.spots, fill=paint.detail)
        + stroke(art.outline, paint.outline, line_width)
        + path(art.knobs, fill=paint.fill, stroke=paint.outline, stroke_width=line_width)
        + (as_piece(art.front, paint, line_width) if art.front else "")
    )


def as_figure(art: Art, ink: str, paper: str) -> str:
    picture = (
        path(art.outline, fill=ink, stroke=ink, stroke_width=2)
        + path(art.knobs, fill=ink, stroke=ink, stroke_width=2)
        + stroke(art.lines, paper, 2.4)
        + path(art.spots, fill=paper)
    )
    if art.front:
        picture += stroke(art.front.outline, paper, 6) + as_figure(art.front, ink, paper)
    return picture
