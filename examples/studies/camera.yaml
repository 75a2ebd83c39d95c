# Networks for an application's graph, whose tasks are placed anew on each:
#   weft explore examples/studies/camera.yaml
format: 1
set:
  graph.file: ../camera.csv
  graph.effort: 0.1
  run.cycles: 20000
choices:
  network.topology: ['mesh:4x3', 'ring:12', 'cmesh:2x2,3']
  network.flit: [4 B, 8 B, 16 B]
  network.vcs: [2, 4]
constraints:
  latency_p99: 100 ns
objectives: [latency, power, area]
