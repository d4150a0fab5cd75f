"""The outline that a writing brush leaves, from its track and its pressure."""

import cmath
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

# Outlines are written in whole numbers, at this many times the size of their strokes.
MAGNIFICATION = 3
# The brush is held aslant, so it cuts both ends of a stroke from upper left to lower right.
_SLANT = 0.75
# How far the ink bulges beyond each end, in widths.
_ENTRY, _EXIT = 0.35, 0.7


class _Touch(NamedTuple):
    spot: complex
    width: float


def brushed(strokes: str) -> str:
    """Path data for strokes that are given one to a line, as `x,y,width x,y,width ...`.

    A stroke runs from its first point to its last, and bends towards the one or more between.
    """
    return "".join(_outline(list(_touches(line))) for line in strokes.strip().splitlines())


def _touches(line: str) -> Iterator[_Touch]:
    for word in line.split():
        x, y, width = (MAGNIFICATION * float(value) for value in word.split(","))
        yield _Touch(complex(x, y), width)


def _outline(touches: list[_Touch]) -> str:
    legs = [_unit(after.spot - before.spot) for before, after in pairwise(touches)]
    ways = [legs[0], *(_unit(before + after) for before, after in pairwise(legs)), legs[-1]]
    across = [1j * way * touch.width / 2 for way, touch in zip(ways, touches, strict=True)]
    for end in (0, -1):
        across[end] *= 1 - 1j * _SLANT * (ways[end] ** 2).real
    right = [touch.spot + half for touch, half in zip(touches, across, strict=True)]
    left = [touch.spot - half for touch, half in zip(touches, across, strict=True)]
    first, last = touches[0], touches[-1]
    return _path_data(
        left[0],
        [
            *_edge(left),
            (last.spot + ways[-1] * last.width * _EXIT, right[-1]),
            *_edge(right[::-1]),
            (first.spot - ways[0] * first.width * _ENTRY, left[0]),
        ],
    )


def _unit(vector: complex) -> complex:
    return cmath.rect(1, cmath.phase(vector))


def _edge(spots: list[complex]) -> list[tuple[complex, complex]]:
    """Quadratic curves that join smoothly, each as its control point and its end."""
    controls = spots[1:-1]
    ends = [(before + after) / 2 for before, after in pairwise(controls)]
    return list(zip(controls, [*ends, spots[-1]], strict=True))


def _path_data(start: complex, curves: list[tuple[complex, complex]]) -> str:
    here = start = _whole(start)
    offsets = []
    for control, end in curves:
        offsets += [_whole(control) - here, _whole(end) - here]
        here = _whole(end)
    return f"M{_written([start])}q{_written(offsets)}"


def _whole(spot: complex) -> complex:
    return complex(round(spot.real), round(spot.imag))


def _written(spots: list[complex]) -> str:
    return " ".join(f"{int(spot.real)} {int(spot.imag)}" for spot in spots).replace(" -", "-")
