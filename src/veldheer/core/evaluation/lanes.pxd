from libc.stdint cimport int16_t, uint8_t, uint64_t

cdef extern from "evaluation/lanes.h" nogil:
    # Returns whether vector code is now in use.
    bint choose_vectors(bint is_wanted)
    # The base, plus the first `added` rows of the weights, less the rest of the `count` rows.
    void change_lanes(
        int16_t *lanes, const int16_t *base, const int16_t *weights, int width,
        const int *rows, int added, int count,
    )
    # The sum of each clamped lane's square times its weight, which must lie within 127.
    int weigh_lanes(const int16_t *lanes, const int16_t *weights, int width)
    # The sum of each difference times its weight.
    int weigh_leads(const int *own, const int *enemy, const int *weights, int count)
    # A bit for each of 64 bytes.
    uint64_t differing_bytes(const uint8_t *first, const uint8_t *second)
    void add_floats(float *total, const float *part, int width)
