// What the example programs need from the board, which is QEMU's virt or a platform with the same addresses.
#pragma once

#include <stdint.h>

#define MAX_CORES 64
#define LINE_BYTES 64

#define MSIP ((volatile uint32_t*)0x2000000)
#define MTIMECMP ((volatile uint64_t*)0x2004000)
#define MTIME ((volatile uint32_t*)0x200bff8)

/// Runs `work` on every core, and returns when all are done. It needs a clint.
void parallel(void (*work)(unsigned core, unsigned cores));

/// Within parallel(): waits until every core has come here.
void barrier(void);

/// Where a core's share of `total` items begins.
static inline unsigned share(unsigned total, unsigned core, unsigned cores) {
    return total * core / cores;
}

/// Scrambles a number, for input that any core can make on its own.
static inline uint32_t scramble(uint32_t value) {
    value = (value ^ value >> 15) * 0x9e3779b1U;
    value = (value ^ value >> 13) * 0x9e3779b1U;
    return value ^ value >> 16;
}
