// A radix sort. In each pass every core scatters its keys over the whole array, so lines move all the time.
#include <stdatomic.h>
#include <stdio.h>

#include "board.h"

#define KEYS 8192
#define DIGIT_BITS 4
#define DIGITS (1 << DIGIT_BITS)

static _Alignas(LINE_BYTES) uint32_t keys[2][KEYS];
static _Alignas(LINE_BYTES) unsigned counts[MAX_CORES][DIGITS];
static atomic_uint checksum, out_of_order;

/// Where the core's first key of each digit goes: after all lower digits, and after the lower cores' keys.
static void find_places(unsigned places[DIGITS], unsigned core, unsigned cores) {
    unsigned place = 0;
    for (unsigned digit = 0; digit < DIGITS; ++digit) {
        for (unsigned other = 0; other < cores; ++other) {
            if (other == core) places[digit] = place;
            place += counts[other][digit];
        }
    }
}

static void sort(unsigned core, unsigned cores) {
    const unsigned first = share(KEYS, core, cores);
    const unsigned end = share(KEYS, core + 1, cores);
    for (unsigned i = first; i < end; ++i) keys[0][i] = scramble(i);

    for (unsigned shift = 0, side = 0; shift < 32; shift += DIGIT_BITS, side ^= 1) {
        for (unsigned digit = 0; digit < DIGITS; ++digit) counts[core][digit] = 0;
        for (unsigned i = first; i < end; ++i) ++counts[core][(keys[side][i] >> shift) % DIGITS];
        barrier();
        unsigned places[DIGITS];
        find_places(places, core, cores);
        for (unsigned i = first; i < end; ++i) {
            const uint32_t key = keys[side][i];
            keys[side ^ 1][places[(key >> shift) % DIGITS]++] = key;
        }
        barrier();
    }

    uint32_t sum = 0;
    for (unsigned i = first; i < end; ++i) {
        if (i > 0 && keys[0][i - 1] > keys[0][i]) ++out_of_order;
        sum += keys[0][i] * (i + 1);
    }
    checksum += sum;
}

int main(void) {
    parallel(sort);
    printf("%d keys, %u out of order, checksum %08x\n", KEYS, out_of_order, checksum);
    return out_of_order == 0 ? 0 : 1;
}
