// Sleeps until the timer has interrupted three times, 10 us apart.
#include <stdio.h>

#include "board.h"

#define TIMER_INTERRUPT 0x80
#define INTERRUPTS_ON 8
#define INTERVAL 100  // ticks of 100 ns

static volatile unsigned ticks;

__attribute__((interrupt)) static void on_timer(void) {
    unsigned cause;
    __asm__ volatile("csrr %0, mcause" : "=r"(cause));
    printf("tick %u, cause %#x\n", ++ticks, cause);
    MTIMECMP[0] = ticks < 3 ? MTIMECMP[0] + INTERVAL : UINT64_MAX;
}

int main(void) {
    const uint32_t start = *MTIME;
    MTIMECMP[0] = start + INTERVAL;
    __asm__ volatile("csrw mtvec, %0" ::"r"(on_timer));
    __asm__ volatile("csrw mie, %0" ::"r"(TIMER_INTERRUPT));
    // Interrupts stay off between the test and the sleep, so that the last cannot slip in between.
    while (ticks < 3) __asm__ volatile("wfi; csrs mstatus, %0; csrc mstatus, %0" ::"r"(INTERRUPTS_ON));
    return *MTIME - start >= 3 * INTERVAL ? 0 : 1;
}
