"""Each topology, routing, flow control and kind of traffic, beside the default mesh."""

from .flit_hops import Feature, compare
from .inputs import write_routes
from .measure import Session
from .table import Table

# The first is the yardstick. After one of each kind come some of a high radix, and some large ones.
TOPOLOGY_RATES = {
    "mesh:8x8": 0.2, "line:16": 0.1, "ring:16": 0.15, "mesh:5x4x3": 0.3, "torus:8x8": 0.2,
    "folded-torus:8x8": 0.2, "hypercube:6": 0.3, "uniring:16": 0.04, "hring:4x4": 0.08, "full:16": 0.3,
    "bus:16": 0.03, "crossbar:16": 0.3, "butterfly:4,3": 0.3, "omega:64": 0.3, "baseline:64": 0.3,
    "delta:4x4x4": 0.3, "benes:64": 0.3, "clos:8,8,8": 0.3, "shuffle-exchange:64": 0.05, "tree:4,3": 0.04,
    "fattree:4,3": 0.3, "tree4:4": 0.2, "cmesh:4x4,4": 0.1, "cmesh-express:4x4,4": 0.1, "flatfly:4x4,4": 0.3,
    "mecs:4x4,4": 0.15, "dragonfly:2,4,2": 0.25, "file:{examples}/chiplets.yaml": 0.1,
    "bus:256": 0.002, "full:64": 0.3, "crossbar:64": 0.3, "crossbar:256": 0.3, "fattree:16,2": 0.3,
    "flatfly:8x8,8": 0.3, "dragonfly:4,8,4": 0.25,
    "torus:23x19": 0.1, "hypercube:9": 0.3, "fattree:4,5": 0.2, "butterfly:4,5": 0.2,
}

# The options after --routing. The first is the yardstick.
ROUTINGS = (
    "dor", "yx", "o1turn", "romm", "valiant", "ugal", "west-first", "north-last", "negative-first",
    "south-west-first", "odd-even", "dyad", "adaptive", "adaptive --selection neighbours",
    "adaptive --selection regional", "nonminimal", "minimal", "up-down", "hop-classes --vcs 14",
    "dor --fail-link 27-28", "table:table.txt", "source:source.txt", "adaptive --topology mesh:19x17",
    "adaptive-o1turn", "planar-adaptive", "dor-pni --vcs 8", "dor-ni --topology mesh:3x3 --vcs 9",
    "romm-ni --topology mesh:3x3 --vcs 18", "valiant-ni --topology mesh:3x3 --vcs 18",
    "express-o1turn --topology cmesh-express:4x4,4", "o1turn-ugal --topology flatfly:4x4,4",
    "pni-ugal --topology flatfly:4x4,4 --vcs 8",
    "bridges --topology hring:4x4", "destination-tag --topology benes:64", "nca --topology fattree:4,3",
    "anca --topology fattree:4,3", "express --topology cmesh-express:4x4,4",
    "short-valiant --topology flatfly:4x4,4", "threshold-ugal --topology flatfly:4x4,4",
    "min --topology dragonfly:2,4,2", "ugal --topology dragonfly:2,4,2",
    "least-latency --topology file:{examples}/chiplets.yaml",
)

# All on the 8x8 mesh, whose shortest paths have 5.25 hops.
FLOW_CONTROL_RATES = {
    "--flow-control wormhole": 0.2, "--flow-control cut-through": 0.2,
    "--flow-control store-and-forward": 0.2,
    "--flow-control circuit": 0.02, "--flow-control deflection": 0.2, "--flow-control minbd": 0.2,
    "--flow-control drop": 0.15, "--flow-control handshake": 0.08, "--backpressure on-off": 0.2,
    "--backpressure ack-nack": 0.2, "--set network.shared_buffer=4": 0.2, "--bit-error-rate 1e-5": 0.2,
    "--bit-error-rate 1e-5 --set network.resend=end-to-end": 0.2, "--set 'network.link_width=8 B'": 0.1,
    "--set 'network.domains.routers=0-31: 700 MHz'": 0.1, "--set network.planes=wormhole,deflection": 0.2,
    "--throttle 0.5": 0.2,
}

ROUTERS = (
    "--vcs 4", "--vcs 1", "--vcs 16", "--arbitration age", "--organization virtual-output-queues",
    "--organization output-queued", "--organization crosspoint",
    *(f"--set network.router.{each}" for each in (
        "speculative=true", "bypass=true", "input_speedup=2", "internal_speedup=2", "hold_switch=true",
        "switch_arbiter=matrix", "switch_allocator=output-first", "switch_allocator=islip",
        "switch_allocator=wavefront", "switch_allocator=pim", "switch_allocator=maximum-size",
        "switch_allocator=rotating-wavefront", "switch_allocator=lonely-output")),
)

TRAFFIC_RATES = {
    "--traffic uniform": 0.2, "--traffic transpose": 0.1, "--traffic tornado": 0.15,
    "--traffic neighbor": 0.5,
    "--traffic hotspot --hotspots 27 --hotspot-share 0.05": 0.15, "--injection bursty": 0.2,
    "--packet 1": 0.2, "--packet 1,5": 0.2, "--packet 64": 0.15,
}


def topologies(session: Session) -> list[Table]:
    """these kinds of topology, or all, against the mesh"""
    mesh, *others = TOPOLOGY_RATES
    chosen = [mesh] + [each for each in others if not session.kinds or each.split(":")[0] in session.kinds]
    return [compare(session, "topologies", [Feature(each, TOPOLOGY_RATES[each], f"--topology {each}")
                                            for each in chosen])]


def routings(session: Session) -> list[Table]:
    """each routing against dimension order"""
    write_routes(session.scratch)
    return [compare(session, "routings", [Feature(each, 0.1, f"--routing {each}") for each in ROUTINGS])]


def flow_controls(session: Session) -> list[Table]:
    """each flow control and kind of link against wormhole with credits"""
    return [compare(session, "flow controls", [Feature(options, rate, options, hops=5.25)
                                               for options, rate in FLOW_CONTROL_RATES.items()])]


def routers(session: Session) -> list[Table]:
    """each router organization and allocator against the default"""
    return [compare(session, "routers", [Feature(options, 0.2, options) for options in ROUTERS])]


def traffic(session: Session) -> list[Table]:
    """patterns and packet sizes against uniform traffic"""
    return [compare(session, "traffic", [Feature(each, rate, each) for each, rate in TRAFFIC_RATES.items()])]
