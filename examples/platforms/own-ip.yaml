# yaml-language-server: $schema=../../docs/platform.schema.json
# A device type from a shared library, driven by a trace that checks its answer.
#   weft run examples/platforms/own-ip.yaml
format: 1
libraries: [../../build/examples/devices/libaccelerator.so]
network:
  topology: mesh:2x2
devices:
  host: {type: replay, node: 0, file: own-ip.csv, outstanding: 1}
  sum:  {type: accelerator, node: 1, base: 0x40000000, lanes: 8, clock: 500 MHz}
  ram:  {type: memory, node: 3, base: 0x80000000, size: 1 MiB}
