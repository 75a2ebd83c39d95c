# Networks for 16 nodes under uniform traffic, by latency, saturation load, energy and area:
#   weft explore examples/studies/sixteen-nodes.yaml
format: 1
set:
  traffic.rate: 0.15
  run.precision: 0.03
choices:
  network.topology: ['ring:16', 'mesh:4x4', 'folded-torus:4x4', 'cmesh:2x2,4', 'fattree:4,2']
  network.vcs: [2, 4]
  network.buffer: [4, 8]
constraints:
  latency: 30 ns
objectives: [latency, saturation, energy, area]
