"""Weft beside BookSim on meshes, at both timing levels."""

import random
import re
import statistics
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from .measure import Session, announce, fail, run, weft
from .table import MEMORY, Case, Column, Table

# Weft's default router, and the workload that is not set case by case.
BOOKSIM_SETTINGS = {
    "topology": "mesh", "n": 2, "routing_function": "dor", "num_vcs": 4, "vc_buf_size": 8,
    "vc_allocator": "separable_input_first", "sw_allocator": "separable_input_first",
    "routing_delay": 0, "vc_alloc_delay": 1, "sw_alloc_delay": 1, "st_final_delay": 1,
    "credit_delay": 0, "wait_for_tail_credit": 0,
    "traffic": "uniform", "packet_size": 4, "injection_rate_uses_flits": 1,
    "sim_type": "latency", "warmup_periods": 1, "max_samples": 4,
}

# Each level's title, and the factor by which Weft runs for more cycles than BookSim, so that start-up is a
# small part of either run.
LEVELS = {"cycle": ("cycle-accurate", 10), "fast": ("fast", 100)}

COLUMNS = (Column("seconds_per_cycle", "us/cycle", ".3f", 1e-6), Column("latency", "latency", ".1f"), MEMORY,
           Column("booksim_seconds_per_cycle", "BookSim: us/cycle", ".1f", 1e-6),
           Column("booksim_latency", "latency", ".1f"), Column("booksim_peak_bytes", "MiB", ".1f", 2**20),
           Column("ratio", "ratio", ".1f"))


@dataclass(frozen=True)
class Mesh:
    side: int
    rate: float
    period: int  # BookSim warms up for one period of this many cycles and measures for three

    @property
    def name(self) -> str:
        return f"{self.side}x{self.side} at {self.rate}"


@dataclass(frozen=True, order=True)
class Figures:
    seconds_per_cycle: float
    cycles: int
    latency: float
    peak_bytes: int


MESHES = (Mesh(8, 0.01, 20000), Mesh(8, 0.2, 4000), Mesh(8, 0.35, 2500), Mesh(16, 0.1, 1000),
          Mesh(32, 0.05, 400))


def drawn_meshes(seed: int) -> list[Mesh]:
    """A small, a medium and a large mesh for each of a light, a moderate and a heavy load."""
    chance = random.Random(seed)
    meshes = []
    for sides in ((6, 11), (12, 21), (22, 32)):
        for shares in ((0.02, 0.15), (0.15, 0.5), (0.5, 0.7)):  # of the bisection's limit; 0.8 saturates
            side, share = chance.randint(*sides), chance.uniform(*shares)
            period = max(10 * side, round(1e5 / (side * side * (0.1 + 2.7 * share))))
            meshes.append(Mesh(side, float(f"{share * 4 / side:.2g}"), period))
    return meshes


def time_weft(session: Session, mesh: Mesh, timing: str) -> Figures:
    period = mesh.period * LEVELS[timing][1]
    done = weft(session, "run", "--topology", f"mesh:{mesh.side}x{mesh.side}", "--rate", str(mesh.rate),
                "--warmup", str(period), "--cycles", str(3 * period), "--timing", timing)
    result = done.result
    if result["status"] != "ok":
        fail(f"Weft gave no steady result for {mesh.name}")
    return Figures(done.seconds / result["cycles"], result["cycles"], result["latency"]["mean"],
                   done.peak_bytes)


def time_booksim(session: Session, mesh: Mesh, binary: str) -> Figures:
    settings = BOOKSIM_SETTINGS | {"k": mesh.side, "injection_rate": mesh.rate, "sample_period": mesh.period}
    config = session.scratch / "mesh.cfg"
    config.write_text("".join(f"{key} = {value};\n" for key, value in settings.items()))
    done = run([binary, str(config)])
    # BookSim's exit status is the same for success and failure, so only its report tells.
    report = re.search(r"Time taken is (\d+) cycles.*?Packet latency average = ([\d.]+)", done.output, re.S)
    if not report:
        fail(f"{binary} printed no BookSim 2 report for {mesh.name}; name a BookSim 2 binary")
    return Figures(done.seconds / int(report[1]), int(report[1]), float(report[2]), done.peak_bytes)


def time_mesh(session: Session, mesh: Mesh) -> dict[str, Case]:
    """By timing level."""
    announce(mesh.name)
    peer: list[Figures] = []
    own: dict[str, list[Figures]] = {timing: [] for timing in LEVELS}
    for _ in range(session.repeats):  # in turns, so that a busy spell of the machine slows all
        peer += [time_booksim(session, mesh, session.booksim)] if session.booksim else []
        for timing, runs in own.items():
            runs.append(time_weft(session, mesh, timing))
    cases: dict[str, Case] = {}
    for timing, runs in own.items():
        cases[timing] = {"name": mesh.name, **asdict(min(runs))}
        if peer:
            cases[timing] |= {f"booksim_{key}": value for key, value in asdict(min(peer)).items()}
            cases[timing]["ratio"] = min(peer).seconds_per_cycle / min(runs).seconds_per_cycle
    return cases


def compare(session: Session, meshes: Sequence[Mesh], suffix: str = "") -> list[Table]:
    timed = [time_mesh(session, mesh) for mesh in meshes]
    tables = []
    for timing, (title, _) in LEVELS.items():
        cases = [each[timing] for each in timed]
        ratios = [float(ratio) for case in cases if (ratio := case.get("ratio"))]
        totals = {"geometric_mean": statistics.geometric_mean(ratios)} if ratios else {}
        tables.append(Table(title + suffix, COLUMNS, cases, totals))
    return tables


def meshes(session: Session) -> list[Table]:
    """five meshes and loads at both timing levels"""
    return compare(session, MESHES)


def sizes(session: Session) -> list[Table]:
    """nine meshes from 6x6 to 32x32, with sizes and loads drawn by --seed"""
    return compare(session, drawn_meshes(session.seed), f", seed {session.seed}")
