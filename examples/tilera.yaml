# Five meshes side by side, after Tilera's TILE64: four switch packets, and one circuits.
#   weft run examples/tilera.yaml
format: 1
network:
  topology: mesh:8x8
  flit: 4 B
  vcs: 1
  buffer: 4
  # Requests, responses, then message channels 0 (user), 1 (input and output) and 2 (streams).
  planes: [wormhole, wormhole, wormhole, wormhole, circuit]
  circuit_hold: 10000
