"""Digits and letters as strokes, so that a diagram needs no font."""

from veldheer.render.markup import Spot, element, moved, path

# Each sign is centred on x = 0. Capitals run from y = -10 to 10, and small letters from -4.
_BOWL_LEFT = "M5 3C5-6-5.5-6-5.5 3S5 12 5 3"
_BOWL_RIGHT = "M-5 3C-5-6 5.5-6 5.5 3S-5 12-5 3"
_OVAL = "M0-10C10-10 10 10 0 10S-10-10 0-10Z"
_SIGNS = {
    "0": "M0-10C8-10 8 10 0 10S-8-10 0-10Z",
    "1": "M-4.5-6L1.5-10V10",
    "2": "M-5.5-6C-4-12 5.5-11 5.5-4.5C5.5 0-1 4-5.5 10H6",
    "3": "M-5-7.5C0-13 8-8 4-2.5Q2.5-.7-1-.7C9-1 7.5 10 0 10Q-4 10-5.8 7",
    "4": "M3 10V-10L-7 5H7",
    "5": "M5-10H-4L-5-1C1-4.5 6-1.5 6 3.5C6 11-3 11.5-5.5 7.5",
    "6": "M4-9.5C-3-11.5-6-5-6 3C-6 12.5 6 12 6 4C6-4-5-4-6 3",
    "7": "M-6-10H6L-2 10",
    "8": "M0-1C-7-1-7-10 0-10S7-1 0-1C-8-1-8 10 0 10S8-1 0-1",
    "9": "M-4 9.5C3 11.5 6 5 6-3C6-12.5-6-12-6-4C-6 4 5 4 6-3",
    "A": "M-7 10L0-10L7 10M-4.5 4H4.5",
    "B": "M-5-1H0C7-1 7-10 0-10H-5V10H1C8.5 10 8.5-1 0-1",
    "C": "M6-7C1-13-7-10-7 0S1 13 6 7",
    "D": "M-6-10V10H-2C9.5 10 9.5-10-2-10Z",
    "E": "M5.5-10H-5V10H5.5M-5 0H4",
    "F": "M5.5-10H-5V10M-5 0H4",
    "G": "M6-7C1-13-7-10-7 0S2 12 6.5 8V1H1",
    "H": "M-6-10V10M6-10V10M-6 0H6",
    "I": "M0-10V10M-3.5-10H3.5M-3.5 10H3.5",
    "J": "M4-10V4C4 12-5 11.5-5 5",
    "K": "M-5-10V10M6-10L-5 3M-1-1.5L6.5 10",
    "L": "M-4.5-10V10H6",
    "M": "M-7.5 10V-10L0 4L7.5-10V10",
    "N": "M-6 10V-10L6 10V-10",
    "O": _OVAL,
    "P": "M-5 10V-10H0C8.5-10 8.5 2 0 2H-5",
    "Q": _OVAL + "M2 4L7.5 11",
    "R": "M-5 10V-10H0C8-10 8 1 0 1H-5M0 1L6 10",
    "S": "M5-8C-1-13-9-7-4-2C-1 .5 5.5 0 5.5 5C5.5 11-3 11-5.5 7.5",
    "T": "M-7-10H7M0-10V10",
    "U": "M-6-10V3C-6 12.5 6 12.5 6 3V-10",
    "V": "M-7-10L0 10L7-10",
    "W": "M-8.5-10L-4.5 10L0-4L4.5 10L8.5-10",
    "X": "M-6-10L6 10M6-10L-6 10",
    "Y": "M-6.5-10L0 1L6.5-10M0 1V10",
    "Z": "M-6-10H6L-6 10H6",
    "a": _BOWL_LEFT + "M5-4V10",
    "b": _BOWL_RIGHT + "M-5-10V10",
    "c": "M4.5-2C0-6.5-5-3-5 3S0 12.5 4.5 8",
    "d": _BOWL_LEFT + "M5-10V10",
    "e": "M-5 3H5.5C5.5-6.5-5.5-6-5.5 3C-5.5 10 1 11.5 4.5 8.5",
    "f": "M4.5-10Q-1-11-1-5V10M-4.5-3H4",
    "g": _BOWL_LEFT + "M5-4V10C5 16.5-2 16.5-4.5 14",
    "h": "M-5-10V10M-5 2C-4-5.5 5-6 5 1V10",
    "i": "M0-4V10M0-10V-9.5",
    "j": "M1-4V12Q1 16-3 15.5M1-10V-9.5",
    "k": "M-4-10V10M4.5-4L-4 4.5M-.5 1.5L5 10",
    "l": "M-1-10V7Q-1 10 2 10",
    "m": "M-8-4V10M-8 1C-7-5.5 0-5.5 0 0V10M0 1C1-5.5 8-5.5 8 0V10",
    "n": "M-5-4V10M-5 2C-4-5.5 5-6 5 1V10",
    "o": "M0-4C7.5-4 7.5 10 0 10S-7.5-4 0-4Z",
    "p": _BOWL_RIGHT + "M-5-4V16",
    "q": _BOWL_LEFT + "M5-4V16",
    "r": "M-3-4V10M-3 2Q-2-4.5 4.5-4",
    "s": "M4-2.5C-1-6-7-2-3 1.5C-1 3 4.5 3 4.5 6.5C4.5 11-2.5 10.5-4.5 8.5",
    "t": "M-1-8V6Q-1 11 4 10M-4.5-3.5H4",
    "u": "M5-4V10M5 4C4 11.5-5 12-5 5V-4",
    "v": "M-5.5-4L0 10L5.5-4",
    "w": "M-8-4L-4 10L0-2L4 10L8-4",
    "x": "M-5-4L5 10M5-4L-5 10",
    "y": "M-5.5-4L0 10M5.5-4L-1 13Q-2 16-5 15.5",
    "z": "M-5-4H5L-5 10H5",
    "+": "M-6 0H6M0-6V6",
    "-": "M-5 0H5",
    "*": "M0-7V7M-6-3.5L6 3.5M6-3.5L-6 3.5",
    "=": "M-6-3.5H6M-6 3.5H6",
    "^": "M-6 4L0-6L6 4",
    "<": "M5-6L-5 0L5 6",
    ">": "M-5-6L5 0L-5 6",
    "/": "M4-10L-4 10",
    "\\": "M-4-10L4 10",
    "|": "M0-10V10",
    "~": "M-7 2C-3-8 3 8 7-2",
    "!": "M0-10V3M0 9.5V10",
    "?": "M-5-6C-4-12 5.5-11 5.5-5C5.5-1 0-1 0 3.5M0 9.5V10",
}
_CAPITAL_HEIGHT, _ADVANCE = 20, 17


def can_write(words: str) -> bool:
    return bool(words) and all(sign in _SIGNS for sign in words)


def lettering(
    words: str, colour: str, height: float, centre: Spot = (0, 0), *, weight: float = 3.4
) -> str:
    """`height` is that of a capital, and `weight` the stroke's width if that height were 20."""
    first = -_ADVANCE * (len(words) - 1) / 2
    signs = "".join(
        moved(path(_SIGNS[sign]), (first + index * _ADVANCE, 0)) for index, sign in enumerate(words)
    )
    inked = element("g", signs, fill="none", stroke=colour, stroke_width=weight)
    return moved(inked, centre, height / _CAPITAL_HEIGHT)
