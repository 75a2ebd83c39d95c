"""The cost of each topology and routing per flit and router visited, beside the default mesh."""

import json
import sys
from dataclasses import asdict, dataclass

from .measure import ROOT, fail, run

# Each with a load that it carries with ease. The first is the yardstick, and the last few have a high radix.
TOPOLOGY_RATES = {
    "mesh:8x8": 0.2, "line:16": 0.1, "ring:16": 0.15, "torus:8x8": 0.2, "folded-torus:8x8": 0.2,
    "hypercube:6": 0.3, "uniring:16": 0.04, "hring:4x4": 0.08, "full:16": 0.3, "bus:16": 0.03,
    "crossbar:16": 0.3, "butterfly:4,3": 0.3, "omega:64": 0.3, "baseline:64": 0.3, "delta:4x4x4": 0.3,
    "benes:64": 0.3, "clos:8,8,8": 0.3, "shuffle-exchange:64": 0.05, "tree:4,3": 0.04, "fattree:4,3": 0.3,
    "cmesh:4x4,4": 0.1, "cmesh-express:4x4,4": 0.1, "flatfly:4x4,4": 0.3, "mecs:4x4,4": 0.15,
    "dragonfly:2,4,2": 0.25, f"file:{ROOT}/examples/chiplets.yaml": 0.1,
    "bus:256": 0.002, "full:64": 0.3, "crossbar:64": 0.3, "crossbar:256": 0.3, "fattree:16,2": 0.3,
    "flatfly:8x8,8": 0.3, "dragonfly:4,8,4": 0.25,
}

ROUTINGS = (
    "dor", "yx", "o1turn", "romm", "valiant", "ugal", "west-first", "north-last", "negative-first",
    "odd-even", "adaptive", "adaptive --selection neighbours", "adaptive --selection regional",
    "nonminimal", "minimal", "up-down", "hop-classes --vcs 14", "dor --fail-link 27-28",
)

FLIT_HOPS_PER_RUN = 4e6


@dataclass(frozen=True)
class Feature:
    name: str
    rate: float
    options: tuple[str, ...]


@dataclass(frozen=True)
class FlitHopCost:
    name: str
    rate: float
    seconds_per_flit_hop: float
    ratio: float


def count_flit_hops(feature: Feature, cycles: int) -> tuple[float, float]:
    """The flits of a run times the routers that each visits, and the run's seconds."""
    done = run([str(ROOT / "build" / "weft"), "run", *feature.options, "--json",
                "--rate", str(feature.rate), "--warmup", "0", "--cycles", str(cycles)])
    result = json.loads(done.output or "{}")
    if result.get("status") != "ok":
        fail(f"Weft gave no steady result for {feature.name}")
    return result["flits"]["delivered"] * (result["hops"] + 1), done.seconds


def time_flit_hop(feature: Feature, repeats: int) -> float:
    """A short run sizes a long one, and the difference between them leaves start-up out."""
    print(f"timing {feature.name}", file=sys.stderr)
    short_cycles = 1000
    short = min(count_flit_hops(feature, short_cycles) for _ in range(repeats))
    cycles = short_cycles + int(short_cycles * FLIT_HOPS_PER_RUN / short[0])
    long = min(count_flit_hops(feature, cycles) for _ in range(repeats))
    return (long[1] - short[1]) / (long[0] - short[0])


def report(title: str, features: list[Feature], repeats: int, as_json: bool) -> None:
    """The first feature is the yardstick."""
    costs = [time_flit_hop(feature, repeats) for feature in features]
    rows = [FlitHopCost(each.name, each.rate, cost, cost / costs[0]) for each, cost in zip(features, costs)]
    if as_json:
        group = {"name": title, "cases": [asdict(row) for row in rows]}
        print(json.dumps({"format": 1, "groups": [group]}, indent=2))
        return
    print(f"{title:48}    load  ns/flit-hop    ratio")
    for row in rows:
        print(f"{row.name:48}{row.rate:8}{row.seconds_per_flit_hop * 1e9:13.1f}{row.ratio:8.2f}x")


def report_topologies(kinds: list[str], repeats: int, as_json: bool) -> None:
    mesh, *others = TOPOLOGY_RATES
    chosen = [mesh] + [each for each in others if not kinds or each.split(":")[0] in kinds]
    features = [Feature(each.replace(f"{ROOT}/", ""), TOPOLOGY_RATES[each], ("--topology", each))
                for each in chosen]
    report("topologies", features, repeats, as_json)


def report_routings(repeats: int, as_json: bool) -> None:
    features = [Feature(each, 0.1, ("--routing", *each.split())) for each in ROUTINGS]
    report("routings", features, repeats, as_json)
