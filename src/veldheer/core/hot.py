"""The decorator of the functions that run in a search or a perft."""

from typing import Any


def hot(function: Any = None, *, inline: bool = False) -> Any:
    """Makes a C function that runs without the GIL, and so cannot raise.

    The build puts Cython's own decorators in its place. See `build_backend/decorators.py`.
    """
    raise ImportError("the core runs only when it is compiled")
