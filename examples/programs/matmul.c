// Multiplies two matrices. Each core makes some rows of the result, and reads all of the second factor.
#include <stdatomic.h>
#include <stdio.h>

#include "board.h"

#define N 96

static _Alignas(LINE_BYTES) uint32_t a[N][N], b[N][N], product[N][N];
static atomic_uint checksum;

static void multiply(unsigned core, unsigned cores) {
    const unsigned first = share(N, core, cores);
    const unsigned end = share(N, core + 1, cores);
    for (unsigned row = first; row < end; ++row) {
        for (unsigned column = 0; column < N; ++column) {
            a[row][column] = scramble(2 * (row * N + column));
            b[row][column] = scramble(2 * (row * N + column) + 1);
        }
    }
    barrier();

    uint32_t sum = 0;
    for (unsigned row = first; row < end; ++row) {
        for (unsigned k = 0; k < N; ++k) {
            for (unsigned column = 0; column < N; ++column) product[row][column] += a[row][k] * b[k][column];
        }
        for (unsigned column = 0; column < N; ++column) sum += product[row][column] * (row * N + column + 1);
    }
    checksum += sum;
}

int main(void) {
    parallel(multiply);
    printf("%d x %d product, checksum %08x\n", N, N, checksum);
    return 0;
}
