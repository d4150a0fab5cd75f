# mypy: allow-untyped-decorators, no-warn-return-any
"""A stretch of a string, read in place. The string must outlive it."""

from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ

Span: Any = cython.struct(
    data=cython.p_void, kind=cython.int, start=cython.Py_ssize_t, end=cython.Py_ssize_t
)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def span_of(text: str) -> Span:
    return Span(PyUnicode_DATA(text), PyUnicode_KIND(text), 0, len(text))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def sign_at(span: cython.pointer[Span], at: cython.Py_ssize_t) -> cython.Py_UCS4:
    """Beyond either end, the text reads as line ends."""
    return PyUnicode_READ(span.kind, span.data, at) if span.start <= at < span.end else "\n"
