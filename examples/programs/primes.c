// Counts primes with a segmented sieve. A segment fits in a core's cache, so nearly every access hits.
#include <stdatomic.h>
#include <stdio.h>

#include "board.h"

#define SEGMENT 8192
#define SEGMENTS 1024
#define ROOT 2897  // of SEGMENT * SEGMENTS, rounded up

static atomic_uint total;

static unsigned list_small_primes(uint16_t* primes) {
    unsigned count = 0;
    for (unsigned number = 2; number <= ROOT; ++number) {
        unsigned i = 0;
        while (i < count && primes[i] * primes[i] <= (int)number && number % primes[i] != 0) ++i;
        if (i == count || primes[i] * primes[i] > (int)number) primes[count++] = number;
    }
    return count;
}

static void sieve(unsigned core, unsigned cores) {
    uint16_t primes[ROOT / 2];
    uint8_t composite[SEGMENT] = {0};
    const unsigned count = list_small_primes(primes);
    unsigned found = 0;
    for (unsigned base = core * SEGMENT; base < SEGMENTS * SEGMENT; base += cores * SEGMENT) {
        for (unsigned i = 0; i < count; ++i) {
            const unsigned prime = primes[i];
            const unsigned first =
                base < prime * prime ? prime * prime - base : (prime - base % prime) % prime;
            for (unsigned offset = first; offset < SEGMENT; offset += prime) composite[offset] = 1;
        }
        for (unsigned offset = 0; offset < SEGMENT; ++offset) {
            found += !composite[offset] && base + offset >= 2;
            composite[offset] = 0;
        }
    }
    total += found;
}

int main(void) {
    parallel(sieve);
    printf("%u primes below %d\n", total, SEGMENTS * SEGMENT);
    return 0;
}
