# The cheapest networks on which the phone meets all its requirements:
#   weft explore examples/studies/phone.yaml
format: 1
platform: ../platforms/phone.yaml
choices:
  network.topology: ['mesh:4x3', 'mesh:6x2', 'ring:12', 'cmesh:3x2,2', 'cmesh:2x2,3', 'crossbar:12']
  network.flit: [4 B, 8 B, 16 B, 32 B]
  network.clock: [600 MHz, 1 GHz]
  network.vcs: [1, 2, 4]
  network.buffer: [2, 4, 8]
  qos:
    none: {}
    priorities: {devices.display.priority: 1, devices.camera.priority: 1}
    gpu-limit: {devices.gpu.limit: 4500 MB/s}
objectives: [area, power, latency, gpu.throughput]
