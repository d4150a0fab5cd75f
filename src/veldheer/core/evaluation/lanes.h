/* The network's inner loops, in a portable form, for AVX2 and for NEON. All give the same numbers.
   A width is a multiple of 64. */
#include <stdint.h>

#if defined(__clang__)
#define VECTORISED
#define EACH_LANE _Pragma("clang loop vectorize(enable)")
#elif defined(__GNUC__)
#define VECTORISED __attribute__((optimize("tree-vectorize")))
#define EACH_LANE _Pragma("GCC ivdep")
#else
#define VECTORISED
#define EACH_LANE
#endif

/* A lane counts for nothing below 0, and no more above this. */
#define LANE_CEILING 255

VECTORISED static void change_lanes_portable(
    int16_t *lanes, const int16_t *base, const int16_t *weights, int width,
    const int *rows, int added, int count
) {
    EACH_LANE for (int lane = 0; lane < width; lane++) lanes[lane] = base[lane];
    for (int index = 0; index < count; index++) {
        const int16_t *row = weights + rows[index] * width;
        int16_t sign = index < added ? 1 : -1;
        EACH_LANE for (int lane = 0; lane < width; lane++)
            lanes[lane] = (int16_t)(lanes[lane] + sign * row[lane]);
    }
}

VECTORISED static int weigh_lanes_portable(const int16_t *lanes, const int16_t *weights, int width) {
    int total = 0;
    EACH_LANE for (int lane = 0; lane < width; lane++) {
        int16_t level = lanes[lane] < 0 ? 0 : lanes[lane];
        level = level > LANE_CEILING ? LANE_CEILING : level;
        total += (int16_t)(level * weights[lane]) * level;
    }
    return total;
}

static uint64_t differing_bytes_portable(const uint8_t *first, const uint8_t *second) {
    uint64_t bits = 0;
    for (int index = 0; index < 64; index++)
        bits |= (uint64_t)(first[index] != second[index]) << index;
    return bits;
}

VECTORISED static void add_floats_portable(float *total, const float *part, int width) {
    EACH_LANE for (int lane = 0; lane < width; lane++) total[lane] += part[lane];
}

/* Unsigned, so that a part may overflow where the whole does not. */
#define WEIGH_LEADS { \
    uint32_t total = 0; \
    EACH_LANE for (int term = 0; term < count; term++) \
        total += (uint32_t)(own[term] - enemy[term]) * (uint32_t)weights[term]; \
    return (int32_t)total; \
}

VECTORISED static int weigh_leads_portable(
    const int *own, const int *enemy, const int *weights, int count
) WEIGH_LEADS

static int uses_vectors = 0;

#if defined(__x86_64__) && (defined(__GNUC__) || defined(__clang__))
#include <cpuid.h>
#include <immintrin.h>
#define AVX2 __attribute__((target("avx2")))
#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))
#define CHOSEN(name) (uses_vectors ? name##_avx2 : name##_portable)

/* Asked of the processor itself: not every linker has what __builtin_cpu_supports needs. */
static int has_vectors(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return 0;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    int system_saves_vectors = (a & 6) == 6;
    return system_saves_vectors && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
}

AVX2 static void change_lanes_avx2(
    int16_t *lanes, const int16_t *base, const int16_t *weights, int width,
    const int *rows, int added, int count
) {
    for (int first = 0; first < width; first += 64) {
        __m256i sums[4];
        for (int part = 0; part < 4; part++) sums[part] = LOAD(base + first + 16 * part);
        for (int index = 0; index < added; index++) {
            const int16_t *row = weights + rows[index] * width + first;
            for (int part = 0; part < 4; part++)
                sums[part] = _mm256_add_epi16(sums[part], LOAD(row + 16 * part));
        }
        for (int index = added; index < count; index++) {
            const int16_t *row = weights + rows[index] * width + first;
            for (int part = 0; part < 4; part++)
                sums[part] = _mm256_sub_epi16(sums[part], LOAD(row + 16 * part));
        }
        for (int part = 0; part < 4; part++)
            _mm256_storeu_si256((__m256i *)(lanes + first + 16 * part), sums[part]);
    }
}

AVX2 static int weigh_lanes_avx2(const int16_t *lanes, const int16_t *weights, int width) {
    __m256i zero = _mm256_setzero_si256(), ceiling = _mm256_set1_epi16(LANE_CEILING), total = zero;
    for (int first = 0; first < width; first += 64) {
        for (int lane = first; lane < first + 64; lane += 16) {
            __m256i level = _mm256_min_epi16(_mm256_max_epi16(LOAD(lanes + lane), zero), ceiling);
            __m256i weighed = _mm256_mullo_epi16(level, LOAD(weights + lane));
            total = _mm256_add_epi32(total, _mm256_madd_epi16(weighed, level));
        }
    }
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
    return _mm_cvtsi128_si32(half) + _mm_extract_epi32(half, 1);
}

AVX2 VECTORISED static int weigh_leads_avx2(
    const int *own, const int *enemy, const int *weights, int count
) WEIGH_LEADS

AVX2 static uint64_t differing_bytes_avx2(const uint8_t *first, const uint8_t *second) {
    uint32_t low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(LOAD(first), LOAD(second)));
    uint32_t high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(LOAD(first + 32), LOAD(second + 32)));
    return ~((uint64_t)high << 32 | low);
}

AVX2 static void add_floats_avx2(float *total, const float *part, int width) {
    for (int first = 0; first < width; first += 64) {
        for (int lane = first; lane < first + 64; lane += 8) {
            __m256 sum = _mm256_add_ps(_mm256_loadu_ps(total + lane), _mm256_loadu_ps(part + lane));
            _mm256_storeu_ps(total + lane, sum);
        }
    }
}

#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#include <arm_neon.h>
#define CHOSEN(name) (uses_vectors ? name##_neon : name##_portable)
/* Every 64-bit ARM processor has NEON. */
#define has_vectors() 1
#define weigh_leads_neon weigh_leads_portable
/* Without it, GCC at -O2 keeps the sums in memory. */
#define UNROLLED _Pragma("GCC unroll 8")

static void change_lanes_neon(
    int16_t *lanes, const int16_t *base, const int16_t *weights, int width,
    const int *rows, int added, int count
) {
    for (int first = 0; first < width; first += 64) {
        int16x8_t sums[8];
        UNROLLED for (int part = 0; part < 8; part++)
            sums[part] = vld1q_s16(base + first + 8 * part);
        for (int index = 0; index < added; index++) {
            const int16_t *row = weights + rows[index] * width + first;
            UNROLLED for (int part = 0; part < 8; part++)
                sums[part] = vaddq_s16(sums[part], vld1q_s16(row + 8 * part));
        }
        for (int index = added; index < count; index++) {
            const int16_t *row = weights + rows[index] * width + first;
            UNROLLED for (int part = 0; part < 8; part++)
                sums[part] = vsubq_s16(sums[part], vld1q_s16(row + 8 * part));
        }
        UNROLLED for (int part = 0; part < 8; part++)
            vst1q_s16(lanes + first + 8 * part, sums[part]);
    }
}

static int weigh_lanes_neon(const int16_t *lanes, const int16_t *weights, int width) {
    int16x8_t zero = vdupq_n_s16(0), ceiling = vdupq_n_s16(LANE_CEILING);
    int32x4_t low = vdupq_n_s32(0), high = low;
    for (int first = 0; first < width; first += 64) {
        UNROLLED for (int part = 0; part < 8; part++) {
            int lane = first + 8 * part;
            int16x8_t level = vminq_s16(vmaxq_s16(vld1q_s16(lanes + lane), zero), ceiling);
            int16x8_t weighed = vmulq_s16(level, vld1q_s16(weights + lane));
            low = vmlal_s16(low, vget_low_s16(weighed), vget_low_s16(level));
            high = vmlal_high_s16(high, weighed, level);
        }
    }
    return vaddvq_s32(vaddq_s32(low, high));
}

/* NEON cannot gather a bit from each byte. So each keeps its own bit, and neighbours are added. */
static uint64_t differing_bytes_neon(const uint8_t *first, const uint8_t *second) {
    uint8x16_t own_bit = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)), bits[4];
    UNROLLED for (int part = 0; part < 4; part++) {
        uint8x16_t is_same = vceqq_u8(vld1q_u8(first + 16 * part), vld1q_u8(second + 16 * part));
        bits[part] = vbicq_u8(own_bit, is_same);
    }
    uint8x16_t fours = vpaddq_u8(vpaddq_u8(bits[0], bits[1]), vpaddq_u8(bits[2], bits[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)), 0);
}

static void add_floats_neon(float *total, const float *part, int width) {
    for (int first = 0; first < width; first += 64) {
        UNROLLED for (int lane = first; lane < first + 64; lane += 4)
            vst1q_f32(total + lane, vaddq_f32(vld1q_f32(total + lane), vld1q_f32(part + lane)));
    }
}

#else
#define has_vectors() 0
#define CHOSEN(name) name##_portable
#endif

#define choose_vectors(is_wanted) (uses_vectors = (is_wanted) && has_vectors())
#define change_lanes CHOSEN(change_lanes)
#define weigh_lanes CHOSEN(weigh_lanes)
#define weigh_leads CHOSEN(weigh_leads)
#define differing_bytes CHOSEN(differing_bytes)
#define add_floats CHOSEN(add_floats)
