"""The two sparse products of training, which array libraries do several times more slowly.

`rows` has a line of 16-bit row numbers for each line of `lanes`. A number that is not a row
ends its line. All other arrays hold 32-bit floats, and `linear` has one for each row.
"""

from typing import Any

import cython
from cython.cimports.libc.stdint import uint16_t
from cython.cimports.libc.string import memset
from cython.cimports.veldheer.core.evaluation.lanes import add_floats

from veldheer.core.buffers import Buffer
from veldheer.core.evaluation.network import LANE_GROUP


def sum_rows(weights: Any, linear: Any, rows: Any, lanes: Any, totals: Any) -> None:
    """Sets each line of `lanes` and `totals` to the sum of its rows of `weights` and `linear`."""
    _pass_rows(weights, linear, rows, lanes, totals, False)


def spread_rows(weights: Any, linear: Any, rows: Any, lanes: Any, totals: Any) -> None:
    """Adds each line of `lanes` and `totals` to all its rows of `weights` and `linear`."""
    _pass_rows(weights, linear, rows, lanes, totals, True)


@cython.cfunc
def _pass_rows(
    weights: Any, linear: Any, rows: Any, lanes: Any, totals: Any, is_spreading: cython.bint
) -> object:
    line: cython.size_t
    index: cython.size_t
    row_count: cython.size_t = weights.shape[0]
    width: cython.size_t = weights.shape[1]
    line_count: cython.size_t = rows.shape[0]
    line_length: cython.size_t = rows.shape[1]
    if width % LANE_GROUP:
        raise ValueError("the width is out of range")
    weight_buffer: Buffer = Buffer(weights, 4 * row_count * width)
    linear_buffer: Buffer = Buffer(linear, 4 * row_count)
    row_buffer: Buffer = Buffer(rows, 2 * line_count * line_length)
    lane_buffer: Buffer = Buffer(lanes, 4 * line_count * width)
    total_buffer: Buffer = Buffer(totals, 4 * line_count)
    all_weights: cython.p_float = cython.cast(cython.p_float, weight_buffer.start)
    all_linear: cython.p_float = cython.cast(cython.p_float, linear_buffer.start)
    numbers: cython.pointer[uint16_t] = cython.cast(cython.pointer[uint16_t], row_buffer.start)
    own_lanes: cython.p_float = cython.cast(cython.p_float, lane_buffer.start)
    all_totals: cython.p_float = cython.cast(cython.p_float, total_buffer.start)
    with cython.nogil:
        for line in range(line_count):
            total: cython.float = all_totals[line] if is_spreading else 0
            if not is_spreading:
                memset(own_lanes, 0, 4 * width)
            for index in range(line_length):
                row: cython.size_t = numbers[line * line_length + index]
                if row >= row_count:
                    break
                if is_spreading:
                    add_floats(all_weights + row * width, own_lanes, width)
                    all_linear[row] += total
                else:
                    add_floats(own_lanes, all_weights + row * width, width)
                    total += all_linear[row]
            all_totals[line] = total
            own_lanes += width
    return None
