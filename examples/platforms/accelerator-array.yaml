# yaml-language-server: $schema=../../docs/platform.schema.json
# Twelve engines stream from four memory channels on the top edge, and write to a shared scratchpad.
#   weft run examples/platforms/accelerator-array.yaml
#   weft run examples/platforms/accelerator-array.yaml --flit '16 B'
format: 1
network:
  topology: mesh:4x4
  flit: 32 B
duration: 50 us
devices:
  dram:    {type: dram, node: 0-3, base: 0x80000000, size: 1 GiB, interleave: 2 KiB, bandwidth: 25.6 GB/s}
  scratch: {type: memory, node: [5, 6, 9, 10], base: 0x20000000, size: 256 KiB, interleave: 256 B}
  load:    {type: traffic, node: 4-15, target: dram, read: 4 GB/s, burst: 256 B, outstanding: 16,
            require: {bandwidth: 3.9 GB/s}}
  store:   {type: traffic, node: 4-15, target: scratch, write: 1 GB/s, burst: 256 B,
            require: {bandwidth: 950 MB/s}}
