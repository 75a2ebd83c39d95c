"""The cost of a feature per flit and router visited."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from .measure import ROOT, Session, announce, best_weft, fail, flit_hops
from .table import FLIT_HOP, LOAD, MEMORY, RATIO, Case, Table

FLIT_HOPS_PER_RUN = 3e6


@dataclass(frozen=True)
class Feature:
    name: str
    rate: float  # one that it carries with ease
    options: str  # of weft run; {examples} is that folder
    hops: float | None = None  # of a shortest path, where detours are to count as cost and not as work


def arguments(text: str) -> list[str]:
    return [each.replace("{examples}", str(ROOT / "examples")) for each in shlex.split(text)]


def time_feature(session: Session, feature: Feature) -> Case:
    """A short run sizes a long one, and the difference between them leaves start-up out."""

    def measure(cycles: int) -> tuple[float, float, int]:
        done = best_weft(session, "run", *arguments(feature.options), "--rate", str(feature.rate),
                         "--warmup", "0", "--cycles", str(cycles))
        result = done.result
        if result["status"] != "ok":
            fail(f"Weft gave no steady result for {feature.name}")
        result["hops"] = feature.hops or result["hops"]
        return flit_hops(result), done.seconds, done.peak_bytes

    announce(feature.name)
    short_cycles = 300
    short_work, short_seconds, _ = measure(short_cycles)
    work, seconds, peak = measure(short_cycles + round(short_cycles * max(8, FLIT_HOPS_PER_RUN / short_work)))
    return {"name": feature.name, "rate": feature.rate, "peak_bytes": peak,
            FLIT_HOP.key: (seconds - short_seconds) / (work - short_work)}


def add_ratios(cases: Sequence[Case]) -> None:
    """The first case is the yardstick."""
    costs = [float(case[FLIT_HOP.key] or 0) for case in cases]
    for case, cost in zip(cases, costs):
        case["ratio"] = cost / costs[0]


def compare(session: Session, title: str, features: Sequence[Feature]) -> Table:
    """The first feature is the yardstick."""
    cases = [time_feature(session, feature) for feature in features]
    add_ratios(cases)
    return Table(title, (LOAD, MEMORY, FLIT_HOP, RATIO), cases)
