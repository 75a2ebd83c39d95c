# The network of two-chiplets.yaml.
format: 1
routers:
  0: {at: [0, 0]}
  1: {at: [1, 0]}
  2: {at: [0, 1]}
  3: {at: [1, 1]}
  4: {at: [5, 0]}
  5: {at: [6, 0]}
nodes:
  0: {router: 0}
  1: {router: 1}
  2: {router: 2}
  3: {router: 3}
  4: {router: 4}
  5: {router: 5}
links:
  - {between: [0, 1]}
  - {between: [0, 2]}
  - {between: [1, 3]}
  - {between: [2, 3]}
  - {between: [4, 5]}
  - {between: [1, 4], latency: 8, width: 4 B}
