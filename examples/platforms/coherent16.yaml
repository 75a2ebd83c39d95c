# Sixteen cores with coherent caches, and four memories that take the lines in turn. See docs/processors.md.
format: 1
network:
  topology: mesh:4x4
  clock: 1 GHz
  flit: 16 B
devices:
  cpu:   {type: riscv, node: 0-15, program: ../../build/programs/matmul.elf}
  ram:   {type: memory, node: [1, 7, 8, 14], base: 0x80000000, size: 16 MiB, interleave: 64 B, latency: 10 ns}
  uart:  {type: console, node: 0, base: 0x10000000}
  timer: {type: clint, node: 0, base: 0x2000000}
  exit:  {type: finisher, node: 0, base: 0x100000}
