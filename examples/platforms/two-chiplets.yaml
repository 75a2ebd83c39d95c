# yaml-language-server: $schema=../../docs/platform.schema.json
# A compute die and a memory die, joined by a narrow, slow bridge. The bridge is the cause of the miss.
#   weft run examples/platforms/two-chiplets.yaml
#   weft run examples/platforms/two-chiplets.yaml --set 'devices.gpu.limit=1 GB/s'
format: 1
network:
  topology: file:two-chiplets-graph.yaml
duration: 100 us
devices:
  cache: {type: memory, node: 3, base: 0x20000000, size: 8 MiB}
  dram:  {type: dram, node: 5, base: 0x80000000, size: 4 GiB}
  near:  {type: traffic, node: 0, target: cache, read: 4 GB/s, require: {bandwidth: 3.9 GB/s}}
  far:   {type: traffic, node: 1, target: dram, read: 1 GB/s, require: {latency_p99: 300 ns}}
  gpu:   {type: traffic, node: 2, target: dram, read: max, burst: 256 B, outstanding: 16}
