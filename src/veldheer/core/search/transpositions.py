"""The transposition table: results of positions searched. Threads share it without locks."""

from typing import Any, Final

import cython
from cython.cimports.libc.stdint import int16_t, uint64_t
from cython.cimports.libc.string import memset

from veldheer.core.buffers import Buffer
from veldheer.core.hot import hot
from veldheer.core.steps import NO_STEP, StepCode

AT_LEAST: Final = 1
AT_MOST: Final = 2
EXACT: Final = 3
# As many as fill a cache line.
_BUCKET_SLOTS: Final = 4
_AGES: Final = 64
_SAMPLED_SLOTS: Final = 1000

# A `bound` of 0 means that nothing is known.
Entry: Any = cython.struct(step=StepCode, score=cython.int, depth=cython.int, bound=cython.int)
# `check` is the key XOR the data, so a slot that two threads wrote at once matches no key.
# The data is, from the lowest bit: step (32), score (16), depth (8), bound (2), age (6).
_Slot: Any = cython.struct(check=uint64_t, data=uint64_t)


@cython.final
@cython.no_gc
@cython.cclass
class Transpositions:
    buffer: Buffer
    slots: cython.pointer[_Slot]
    bucket_count: uint64_t
    age: uint64_t

    def __init__(self, memory: Any) -> None:
        """`memory` is zeroed, and at least 16 KB."""
        self.bucket_count = len(memory) // (_BUCKET_SLOTS * cython.sizeof(_Slot))
        if self.bucket_count * _BUCKET_SLOTS < _SAMPLED_SLOTS:
            raise ValueError("the table is too small")
        self.buffer = Buffer(memory, len(memory))
        self.slots = cython.cast(cython.pointer[_Slot], self.buffer.start)

    def clear(self) -> None:
        self.age = 0
        with cython.nogil:
            memset(self.slots, 0, self.bucket_count * _BUCKET_SLOTS * cython.sizeof(_Slot))

    def grow_older(self) -> None:
        """Call before each search: what earlier ones left is overwritten first."""
        self.age = (self.age + 1) % _AGES

    def share_used(self) -> float:
        index: cython.int
        used: cython.int = 0
        for index in range(_SAMPLED_SLOTS):
            used += self.slots[index].data != 0 and self.slots[index].data >> 58 == self.age
        return cython.cast(cython.double, used) / _SAMPLED_SLOTS


@hot(inline=True)
def bucket_of(table: Transpositions, key: uint64_t) -> cython.pointer[_Slot]:
    return table.slots + ((key >> 32) * table.bucket_count >> 32) * _BUCKET_SLOTS


@hot(inline=True)
def probe_entry(table: Transpositions, key: uint64_t) -> Entry:
    index: cython.int
    bucket: cython.pointer[_Slot] = bucket_of(table, key)
    for index in range(_BUCKET_SLOTS):
        data: uint64_t = bucket[index].data
        if bucket[index].check ^ data == key:
            return Entry(
                cython.cast(StepCode, data),
                cython.cast(int16_t, data >> 32),
                data >> 48 & 255,
                data >> 56 & 3,
            )
    return Entry(NO_STEP, 0, 0, 0)


@hot
def store_entry(table: Transpositions, key: uint64_t, entry: Entry) -> cython.void:
    index: cython.int
    bucket: cython.pointer[_Slot] = bucket_of(table, key)
    chosen: cython.int = 0
    least_worth: cython.int = 256
    for index in range(_BUCKET_SLOTS):
        data: uint64_t = bucket[index].data
        depth: cython.int = data >> 48 & 255
        searches_ago: cython.int = (table.age - (data >> 58)) % _AGES
        if bucket[index].check ^ data == key:
            if depth > entry.depth + 3 and entry.bound != EXACT and searches_ago == 0:
                return
            if entry.step == NO_STEP:
                entry.step = cython.cast(StepCode, data)
            chosen = index
            break
        worth: cython.int = depth - 4 * searches_ago - (data == 0)
        if worth < least_worth:
            chosen, least_worth = index, worth
    data = (table.age << 2 | entry.bound) << 8 | entry.depth
    data = (data << 16 | entry.score & 0xFFFF) << 32 | entry.step
    bucket[chosen] = _Slot(key ^ data, data)
