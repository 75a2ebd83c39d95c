# A 6x6 mesh in Noxim's words: weft noxim -config examples/noxim.yaml
topology: MESH
mesh_dim_x: 6
mesh_dim_y: 6
buffer_depth: 4
routing_algorithm: XY
traffic_distribution: TRAFFIC_RANDOM
packet_injection_rate: 0.01
simulation_time: 10000
