// All cores count together in three ways: under a spin lock, by an atomic add, and by compare-and-swap.
#include <stdatomic.h>
#include <stdio.h>

#include "board.h"

#define ROUNDS 4
#define STEPS 128

static _Alignas(LINE_BYTES) atomic_uint lock;
static _Alignas(LINE_BYTES) unsigned under_lock;
static _Alignas(LINE_BYTES) atomic_uint added;
static _Alignas(LINE_BYTES) atomic_uint swapped;
static atomic_uint early;

static void count(unsigned core, unsigned cores) {
    for (unsigned round = 1; round <= ROUNDS; ++round) {
        for (unsigned step = core; step < STEPS; step += cores) {
            while (atomic_exchange(&lock, 1) != 0) {
                while (lock != 0) continue;
            }
            ++under_lock;
            lock = 0;

            ++added;

            unsigned seen = swapped;
            while (!atomic_compare_exchange_weak(&swapped, &seen, seen + 1)) continue;
        }
        barrier();
        if (under_lock != round * STEPS) ++early;
        barrier();
    }
}

int main(void) {
    parallel(count);
    printf("lock %u, add %u, compare-and-swap %u, past a barrier early %u\n", under_lock, added, swapped,
           early);
    const unsigned total = ROUNDS * STEPS;
    return under_lock == total && added == total && swapped == total && early == 0 ? 0 : 1;
}
