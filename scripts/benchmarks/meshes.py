"""Weft beside BookSim on five meshes and loads, at both timing levels."""

import json
import re
import statistics
import sys
import tempfile
from dataclasses import asdict, dataclass

from .measure import ROOT, fail, run

# Weft's default router, and the workload that is not set case by case.
BOOKSIM_SETTINGS = {
    "topology": "mesh", "n": 2, "routing_function": "dor", "num_vcs": 4, "vc_buf_size": 8,
    "vc_allocator": "separable_input_first", "sw_allocator": "separable_input_first",
    "routing_delay": 0, "vc_alloc_delay": 1, "sw_alloc_delay": 1, "st_final_delay": 1,
    "credit_delay": 0, "wait_for_tail_credit": 0,
    "traffic": "uniform", "packet_size": 4, "injection_rate_uses_flits": 1,
    "sim_type": "latency", "warmup_periods": 1, "max_samples": 4,
}


@dataclass(frozen=True)
class Case:
    side: int
    rate: float
    period: int  # BookSim warms up for one period of this many cycles and measures for three

    @property
    def name(self) -> str:
        return f"{self.side}x{self.side} at {self.rate}"


@dataclass(frozen=True)
class Group:
    name: str
    cases: tuple[Case, ...]
    weft_options: tuple[str, ...] = ()
    length_factor: int = 10  # Weft runs for more cycles, so that start-up is a small part of either run


MESHES = (Case(8, 0.01, 20000), Case(8, 0.2, 4000), Case(8, 0.35, 2500),
          Case(16, 0.1, 1000), Case(32, 0.05, 400))

GROUPS = (Group("cycle-accurate", MESHES), Group("fast", MESHES, ("--timing", "fast"), 100))


@dataclass(frozen=True)
class Figures:
    cycles: int
    seconds_per_cycle: float
    latency: float
    peak_bytes: int


@dataclass(frozen=True)
class CaseResult:
    name: str
    weft: Figures
    booksim: Figures | None
    ratio: float | None


@dataclass(frozen=True)
class GroupResult:
    name: str
    cases: list[CaseResult]
    geometric_mean: float | None


def time_weft(case: Case, group: Group) -> Figures:
    period = case.period * group.length_factor
    done = run([str(ROOT / "build" / "weft"), "run", "--topology", f"mesh:{case.side}x{case.side}",
                "--rate", str(case.rate), "--warmup", str(period), "--cycles", str(3 * period),
                "--json", *group.weft_options])
    result = json.loads(done.output or "{}")
    if result.get("status") != "ok":
        fail(f"Weft gave no steady result for {case.name}")
    cycles = result["cycles"]
    return Figures(cycles, done.seconds / cycles, result["latency"]["mean"], done.peak_bytes)


def time_booksim(case: Case, binary: str) -> Figures:
    settings = BOOKSIM_SETTINGS | {"k": case.side, "injection_rate": case.rate, "sample_period": case.period}
    with tempfile.NamedTemporaryFile("w", suffix=".cfg") as config:
        print(*(f"{key} = {value};" for key, value in settings.items()), sep="\n", file=config, flush=True)
        done = run([binary, config.name])
    # BookSim's exit status is the same for success and failure, so only its report tells.
    report = re.search(r"Time taken is (\d+) cycles.*?Packet latency average = ([\d.]+)", done.output, re.S)
    if not report:
        fail(f"{binary} printed no BookSim 2 report for {case.name}; name a BookSim 2 binary")
    return Figures(int(report[1]), done.seconds / int(report[1]), float(report[2]), done.peak_bytes)


def fastest(runs: list[Figures]) -> Figures:
    return min(runs, key=lambda figures: figures.seconds_per_cycle)


def time_case(case: Case, group: Group, binary: str | None, repeats: int) -> CaseResult:
    print(f"timing {case.name}", file=sys.stderr)
    booksim_runs, weft_runs = [], []
    for _ in range(repeats):  # in turns, so that a busy spell of the machine slows both
        if binary:
            booksim_runs.append(time_booksim(case, binary))
        weft_runs.append(time_weft(case, group))
    weft = fastest(weft_runs)
    if not binary:
        return CaseResult(case.name, weft, None, None)
    booksim = fastest(booksim_runs)
    return CaseResult(case.name, weft, booksim, booksim.seconds_per_cycle / weft.seconds_per_cycle)


def time_group(group: Group, binary: str | None, repeats: int) -> GroupResult:
    cases = [time_case(case, group, binary, repeats) for case in group.cases]
    ratios = [case.ratio for case in cases if case.ratio]
    return GroupResult(group.name, cases, statistics.geometric_mean(ratios) if ratios else None)


def columns(figures: Figures) -> str:
    return f"{figures.seconds_per_cycle * 1e6:12.3f}{figures.latency:9.1f}{figures.peak_bytes / 2**20:7.1f}"


def print_table(group: GroupResult) -> None:
    simulators = ["Weft", "BookSim"] if group.geometric_mean else ["Weft"]
    print(f"{group.name:16}" + "".join(f"{name:>28}" for name in simulators))
    headings = "    us/cycle  latency    MiB" * len(simulators)
    print(" " * 16 + headings + ("    ratio" if group.geometric_mean else ""))
    for case in group.cases:
        comparison = f"{columns(case.booksim)}{case.ratio:8.1f}x" if case.booksim else ""
        print(f"{case.name:16}{columns(case.weft)}{comparison}")
    if group.geometric_mean:
        print(f"{'geometric mean':72}{group.geometric_mean:8.1f}x")


def report_meshes(binary: str | None, repeats: int, as_json: bool) -> None:
    results = [time_group(group, binary, repeats) for group in GROUPS]
    if as_json:
        print(json.dumps({"format": 1, "groups": [asdict(result) for result in results]}, indent=2))
        return
    for result in results:
        print_table(result)
