"""Memory that the core shares with Python, or wants on a cache line."""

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


@cython.cfunc
def aligned_buffer(size: cython.size_t) -> Buffer:
    """Zeroed. A vector that straddles two cache lines takes twice as long to load."""
    buffer: Buffer = Buffer(bytearray(size + CACHE_LINE), size + CACHE_LINE)
    address: cython.size_t = cython.cast(cython.size_t, buffer.start) + CACHE_LINE
    buffer.start = cython.cast(cython.p_void, address - address % CACHE_LINE)
    return buffer


@cython.cfunc
def allocate(count: cython.size_t, size: cython.size_t) -> cython.p_void:
    """Zeroed, and on a cache line. The byte before it tells `deallocate` where the block began."""
    block: cython.p_uchar = cython.cast(cython.p_uchar, calloc(count * size + CACHE_LINE, 1))
    if not block:
        raise MemoryError
    skipped: cython.int = CACHE_LINE - cython.cast(cython.size_t, block) % CACHE_LINE
    block[skipped - 1] = skipped
    return block + skipped


@cython.cfunc
@cython.exceptval(check=False)
def deallocate(memory: cython.p_void) -> cython.void:
    start: cython.p_uchar = cython.cast(cython.p_uchar, memory)
    if start:
        free(start - start[-1])
