# Two chiplets of four tiles each, and a memory controller on a die of its own.
#   weft run --topology file:examples/chiplets.yaml --rate 0.05
format: 1
routers:
  0: {at: [0, 0]}
  1: {at: [1, 0]}
  2: {at: [0, 1]}
  3: {at: [1, 1]}
  4: {at: [5, 0]}
  5: {at: [6, 0]}
  6: {at: [5, 1]}
  7: {at: [6, 1]}
  8: {at: [3, 3], clock: 800 MHz}
nodes:
  0: {router: 0}
  1: {router: 1}
  2: {router: 2}
  3: {router: 3}
  4: {router: 4}
  5: {router: 5}
  6: {router: 6}
  7: {router: 7}
  8: {router: 8, at: [3, 4], latency: 2}
links:
  - {between: [0, 1]}
  - {between: [0, 2]}
  - {between: [1, 3]}
  - {between: [2, 3]}
  - {between: [4, 5]}
  - {between: [4, 6]}
  - {between: [5, 7]}
  - {between: [6, 7]}
  # Between the dies: half as wide, and twice as fast.
  - {between: [1, 4], latency: 4, width: 8 B, clock: 2 GHz}
  - {between: [3, 8], latency: 4, width: 8 B, clock: 2 GHz}
  - {between: [6, 8], latency: 4, width: 8 B, clock: 2 GHz}
