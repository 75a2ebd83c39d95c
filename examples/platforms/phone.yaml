# yaml-language-server: $schema=../../docs/platform.schema.json
# A phone recording video while a game runs. The display underruns, until it has a priority:
#   weft run examples/platforms/phone.yaml
#   weft run examples/platforms/phone.yaml --set devices.display.priority=1 --set devices.camera.priority=1
format: 1
network:
  topology: mesh:4x3
  clock: 1 GHz
  flit: 16 B
duration: 100 us
devices:
  dram:    {type: dram, node: [7, 11], base: 0x80000000, size: 2 GiB, interleave: 1 KiB, bandwidth: 6.4 GB/s}
  sram:    {type: memory, node: 9, base: 0x20000000, size: 1 MiB}
  cpu:     {type: traffic, node: 0-3, target: dram, read: 600 MB/s, write: 200 MB/s, pattern: random,
            outstanding: 8}
  gpu:     {type: traffic, node: 5, target: dram, read: max, write: 1 GB/s, burst: 256 B,
            require: {bandwidth: 4 GB/s}}
  display: {type: traffic, node: 8, target: dram, read: 2000 MB/s, burst: 256 B, fifo: 2 KiB,
            require: {bandwidth: 1950 MB/s}}
  camera:  {type: traffic, node: 4, target: dram, write: 1500 MB/s, burst: 256 B, fifo: 2 KiB,
            require: {bandwidth: 1450 MB/s}}
  encoder: {type: traffic, node: 6, target: dram, read: 750 MB/s, write: 50 MB/s, burst: 128 B,
            require: {bandwidth: 750 MB/s}}
  modem:   {type: traffic, node: 10, target: sram, read: 100 MB/s, write: 100 MB/s, burst: 32 B,
            require: {latency_p99: 100 ns}}
