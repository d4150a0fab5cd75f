"""What the search remembers about positions that it has seen."""

from typing import Any, Final

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import free

from veldheer.core.steps import NO_STEP, StepCode
from veldheer.core.tables import allocate

AT_LEAST: Final = 1
AT_MOST: Final = 2
EXACT: Final = 3
# 16 MB.
_ENTRY_COUNT: Final = 1 << 20

Entry: Any = cython.struct(
    key=uint64_t, step=StepCode, score=cython.short, depth=cython.uchar, bound=cython.uchar
)


@cython.final
@cython.no_gc
@cython.cclass
class Transpositions:
    entries: cython.pointer[Entry]

    def __init__(self) -> None:
        self.entries = cython.cast(
            cython.pointer[Entry], allocate(_ENTRY_COUNT, cython.sizeof(Entry))
        )

    def __dealloc__(self) -> None:
        free(self.entries)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def recall(table: Transpositions, key: uint64_t) -> Entry:
    """An entry without a bound if the position is not known."""
    entry: Entry = table.entries[key % _ENTRY_COUNT]
    if entry.key != key:
        entry.step, entry.bound = NO_STEP, 0
    return entry


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def remember(table: Transpositions, entry: Entry) -> cython.void:
    slot: cython.pointer[Entry] = table.entries + entry.key % _ENTRY_COUNT
    if slot.key == entry.key and entry.step == NO_STEP:
        entry.step = slot.step
    slot[0] = entry
