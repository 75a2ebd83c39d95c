// Start-up, output and exit. Core 0 runs main(), and the others sleep until parallel() wakes them.
#include "board.h"

#include <picolibc.h>
#include <picotls.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UART ((volatile uint8_t*)0x10000000)
#define FINISHER ((volatile uint32_t*)0x100000)
#define SOFTWARE_INTERRUPT 8

extern char __data_start[], __data_source[], __data_size[], __tls_base[];
int main(void);

static int put(char character, FILE* file) {
    (void)file;
    while ((UART[5] & 0x20) == 0) continue;
    UART[0] = character;
    return (unsigned char)character;
}

static FILE console = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
FILE* const stdout = &console;
FILE* const stderr = &console;

void _exit(int status) {
    *FINISHER = status == 0 ? 0x5555 : (uint32_t)status << 16 | 0x3333;
    for (;;) continue;
}

static unsigned cores;
static void (*job)(unsigned, unsigned);
static _Alignas(LINE_BYTES) atomic_uint arrivals;
static _Alignas(LINE_BYTES) atomic_uint generation;

void barrier(void) {
    const unsigned before = generation;
    if (++arrivals == cores) {
        arrivals = 0;
        generation = before + 1;
    }
    while (generation == before) continue;
}

// Only a core that exists has an alarm register that keeps what is written.
static unsigned count_cores(void) {
    unsigned count = 0;
    for (; count < MAX_CORES; ++count) {
        MTIMECMP[count] = UINT64_MAX;
        if (MTIMECMP[count] == 0) break;
    }
    return count;
}

void parallel(void (*work)(unsigned, unsigned)) {
    if (cores == 0) cores = count_cores();
    job = work;
    __asm__ volatile("fence" ::: "memory");
    for (unsigned core = 1; core < cores; ++core) MSIP[core] = 1;
    work(0, cores);
    barrier();
}

static _Noreturn void serve(unsigned core) {
    __asm__ volatile("csrw mie, %0" ::"r"(SOFTWARE_INTERRUPT));
    for (;;) {
        do {
            __asm__ volatile("wfi");
        } while (MSIP[core] == 0);
        MSIP[core] = 0;
        __asm__ volatile("fence" ::: "memory");
        job(core, cores);
        barrier();
    }
}

// Memory starts as zeros, so .bss needs no clearing.
__attribute__((used)) static void start(unsigned core) {
    if (core != 0) serve(core);
    memcpy(__data_start, __data_source, (size_t)__data_size);
    _set_tls(__tls_base);
    exit(main());
}

// Each core has 16 KiB of stack, down from the top of the RAM.
__attribute__((naked, section(".text.init.enter"))) void _start(void) {
    __asm__(
        ".option push\n"
        ".option norelax\n"
        "la gp, __global_pointer$\n"
        ".option pop\n"
        "csrr a0, mhartid\n"
        "slli t0, a0, 14\n"
        "la sp, __stack\n"
        "sub sp, sp, t0\n"
        "j start");
}
