# One small core on a bus, which prints a line. See docs/processors.md.
format: 1
network:
  topology: bus:4
  clock: 200 MHz
  flit: 4 B
devices:
  cpu:   {type: riscv, node: 0, program: ../../build/programs/hello.elf, instruction_cache: 4 KiB, data_cache: 0}
  ram:   {type: memory, node: 1, base: 0x80000000, size: 4 MiB, latency: 5 ns}
  uart:  {type: console, node: 2, base: 0x10000000}
  timer: {type: clint, node: 3, base: 0x2000000}
  exit:  {type: finisher, node: 3, base: 0x100000}
