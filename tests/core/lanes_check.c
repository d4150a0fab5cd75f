/* Runs the loops of lanes.h on seeded numbers. For the portable code and then for the chosen one,
   it prints whether that is vector code, and a hash of each loop's results. */
#include <inttypes.h>
#include <stdio.h>

#include "evaluation/lanes.h"

enum { ROWS = 40, MOST_WIDTH = 256, ROUNDS = 400 };

static uint64_t state;

static int between(int lowest, int highest) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return lowest + (int)((state >> 33) % (uint64_t)(highest - lowest + 1));
}

static void fill(int16_t *numbers, int count, int lowest, int highest) {
    for (int index = 0; index < count; index++) numbers[index] = (int16_t)between(lowest, highest);
}

static uint64_t mixed(uint64_t hash, const void *data, size_t size) {
    for (size_t index = 0; index < size; index++)
        hash = (hash ^ ((const uint8_t *)data)[index]) * 1099511628211u;
    return hash;
}

/* Each loop starts one number into its arrays, so that nothing relies on their alignment. */
static uint64_t changed(uint64_t hash, int round, int width) {
    static int16_t weights[1 + ROWS * MOST_WIDTH];
    int16_t base[1 + MOST_WIDTH], lanes[2 + MOST_WIDTH] = {0};
    int rows[ROWS], count = round % (ROWS + 1), added = between(0, count);
    /* The whole range, so that sums wrap around. */
    fill(weights, 1 + ROWS * width, INT16_MIN, INT16_MAX);
    fill(base, 1 + width, INT16_MIN, INT16_MAX);
    for (int index = 0; index < count; index++) rows[index] = between(0, ROWS - 1);
    change_lanes(lanes + 1, base + 1, weights + 1, width, rows, added, count);
    change_lanes(base + 1, base + 1, weights + 1, width, rows, added, count);
    return mixed(mixed(hash, lanes, sizeof lanes), base, 2 * (1 + width));
}

static uint64_t weighed(uint64_t hash, int round, int width) {
    /* Lanes and weights: around the clamp, anything, and the highest and the lowest total. */
    static const int ranges[5][4] = {
        {-3, 258, -127, 127}, {-300, 600, -127, 127}, {INT16_MIN, INT16_MAX, -127, 127},
        {255, INT16_MAX, 127, 127}, {255, INT16_MAX, -127, -127},
    };
    const int *range = ranges[round % 5];
    int16_t lanes[1 + MOST_WIDTH], weights[1 + MOST_WIDTH];
    fill(lanes, 1 + width, range[0], range[1]);
    fill(weights, 1 + width, range[2], range[3]);
    int total = weigh_lanes(lanes + 1, weights + 1, width);
    return mixed(hash, &total, sizeof total);
}

static uint64_t compared(uint64_t hash, int round) {
    uint8_t first[65], second[65];
    for (int index = 0; index < 65; index++) {
        /* Each byte alone, then none, and then more and more of them. */
        int differs = round < 65 ? index == round + 1 : between(65, ROUNDS - 1) <= round;
        first[index] = (uint8_t)between(0, 255);
        second[index] = (uint8_t)(first[index] + (differs ? between(1, 255) : 0));
    }
    uint64_t bits = differing_bytes(first + 1, second + 1);
    return mixed(hash, &bits, sizeof bits);
}

static uint64_t summed(uint64_t hash, int width) {
    float total[2 + MOST_WIDTH] = {0}, part[1 + MOST_WIDTH];
    for (int lane = 0; lane <= width; lane++) {
        total[lane] = (float)between(-99999, 99999) / 7;
        part[lane] = (float)between(-99999, 99999) / 9001;
    }
    add_floats(total + 1, part + 1, width);
    return mixed(hash, total, sizeof total);
}

static uint64_t led(uint64_t hash, int round) {
    /* Any number of terms, with products that wrap around. */
    int own[100], enemy[100], weights[100], count = round % 100;
    for (int term = 0; term < 100; term++) {
        own[term] = between(-70000, 70000);
        enemy[term] = between(-70000, 70000);
        weights[term] = between(-500000, 500000);
    }
    int total = weigh_leads(own + 1, enemy + 1, weights + 1, count);
    return mixed(hash, &total, sizeof total);
}

int main(void) {
    for (int is_wanted = 0; is_wanted < 2; is_wanted++) {
        uint64_t hashes[5] = {1, 1, 1, 1, 1};
        printf("%s", choose_vectors(is_wanted) ? "vectors" : "portable");
        state = 1;
        for (int round = 0; round < ROUNDS; round++) {
            int width = 64 * (1 + round % 4);
            hashes[0] = changed(hashes[0], round, width);
            hashes[1] = weighed(hashes[1], round, width);
            hashes[2] = compared(hashes[2], round);
            hashes[3] = summed(hashes[3], width);
            hashes[4] = led(hashes[4], round);
        }
        for (int loop = 0; loop < 5; loop++) printf(" %016" PRIx64, hashes[loop]);
        printf("\n");
    }
    return 0;
}
