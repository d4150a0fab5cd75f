from libc.stdint cimport uint64_t

cdef extern from "shim.h" nogil:
    # Cython only needs to know that this is some unsigned integer.
    ctypedef unsigned long long CellSet

    uint64_t low_word(CellSet cells)
    uint64_t high_word(CellSet cells)
    CellSet from_words(uint64_t low, uint64_t high)
    int count_bits(uint64_t word)
    int lowest_bit(uint64_t word)
    int highest_bit(uint64_t word)
    void prefetch(const void *address)
