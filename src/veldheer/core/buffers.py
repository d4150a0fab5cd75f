"""Memory that the core borrows from Python, and memory of its own."""

from typing import Final

import cython
from cython.cimports.cpython.buffer import (
    PyBUF_C_CONTIGUOUS,
    PyBUF_WRITABLE,
    PyBuffer_Release,
    PyObject_GetBuffer,
)
from cython.cimports.libc.stdlib import calloc, free

CACHE_LINE: Final = 64


@cython.final
@cython.no_gc
@cython.cclass
class Buffer:
    """Holds on to the memory of a bytearray, a mapping or an array, and checks its size."""

    view: cython.Py_buffer
    start: cython.p_void

    def __init__(self, owner: object, size: int) -> None:
        PyObject_GetBuffer(owner, cython.address(self.view), PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE)
        self.start = self.view.buf
        if self.view.len != size:
            raise ValueError(f"expected {size} bytes, not {self.view.len}")

    def __dealloc__(self) -> None:
        PyBuffer_Release(cython.address(self.view))


@cython.final
@cython.no_gc
@cython.cclass
class Arena:
    """Hands out memory, which stays valid for as long as the arena exists."""

    # Each block begins with the address of the one before.
    last_block: cython.pp_void

    @cython.cfunc
    def allocate(self, count: cython.size_t, size: cython.size_t) -> cython.p_void:
        """Zeroed, and aligned: a vector that straddles two cache lines loads at half the speed."""
        block: cython.pp_void = cython.cast(cython.pp_void, calloc(count * size + CACHE_LINE, 1))
        if not block:
            raise MemoryError
        block[0] = self.last_block
        self.last_block = block
        address: cython.size_t = cython.cast(cython.size_t, block) + CACHE_LINE
        return cython.cast(cython.p_void, address - address % CACHE_LINE)

    def __dealloc__(self) -> None:
        while self.last_block:
            block: cython.pp_void = self.last_block
            self.last_block = cython.cast(cython.pp_void, block[0])
            free(block)
