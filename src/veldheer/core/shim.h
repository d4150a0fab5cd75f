/* What Python cannot say: a set of 128 cells, and the processor's bit instructions. */
#include <stdint.h>

#ifndef VELDHEER_TWO_WORDS

typedef unsigned __int128 CellSet;
#define low_word(cells) ((uint64_t)(cells))
#define high_word(cells) ((uint64_t)((cells) >> 64))
#define from_words(low, high) ((CellSet)(high) << 64 | (CellSet)(low))

#else /* For compilers without that type. C++ gives the pair an integer's operators. */

struct CellSet {
    uint64_t low, high;
    CellSet() = default;
    CellSet(uint64_t low, uint64_t high = 0) : low(low), high(high) {}
    explicit operator bool() const { return (low | high) != 0; }
    /* This and > are for the integer converter that Cython writes, in branches never taken. */
    template <class Integer> explicit operator Integer() const { return (Integer)low; }
};
inline CellSet operator&(CellSet a, CellSet b) { return {a.low & b.low, a.high & b.high}; }
inline CellSet operator|(CellSet a, CellSet b) { return {a.low | b.low, a.high | b.high}; }
inline CellSet operator^(CellSet a, CellSet b) { return {a.low ^ b.low, a.high ^ b.high}; }
inline CellSet operator~(CellSet a) { return {~a.low, ~a.high}; }
inline CellSet operator-(CellSet a, CellSet b) {
    return {a.low - b.low, a.high - b.high - (a.low < b.low)};
}
inline bool operator==(CellSet a, CellSet b) { return !(a ^ b); }
inline bool operator>(CellSet a, CellSet b) {
    return a.high != b.high ? a.high > b.high : a.low > b.low;
}
inline bool operator!=(CellSet a, CellSet b) { return !(a == b); }
#define low_word(cells) ((cells).low)
#define high_word(cells) ((cells).high)
#define from_words(low, high) CellSet(low, high)

#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <bitset>
static inline int count_bits(uint64_t word) { return (int)std::bitset<64>(word).count(); }
static inline int lowest_bit(uint64_t word) { return count_bits(~word & (word - 1)); }
static inline int highest_bit(uint64_t word) {
    for (int shift = 1; shift < 64; shift *= 2) word |= word >> shift;
    return count_bits(word) - 1;
}
#define prefetch(address) ((void)(address))
#else
#define count_bits(word) __builtin_popcountll(word)
#define lowest_bit(word) __builtin_ctzll(word)
#define highest_bit(word) (63 ^ __builtin_clzll(word))
#define prefetch(address) __builtin_prefetch(address)
#endif
