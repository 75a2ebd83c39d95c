"""Whole commands, as a user waits for them."""

import json
import shutil
from collections.abc import Iterable

from .flit_hops import arguments
from .measure import ROOT, Run, Session, announce, weft
from .meshes import BOOKSIM_SETTINGS
from .table import MEMORY, SECONDS, Case, Table

START_UPS = ("mesh:8x8", "mesh:32x32", "mesh:128x128", "mesh:128x128 --timing fast", "torus:16x16x16",
             "dragonfly:4,8,4", "fattree:4,5", "mesh:32x32 --routing up-down", "mesh:32x32 --fail-link 27-28")

ANALYSES = ("mesh:8x8", "mesh:8x8 --routing romm --permutation worst", "mesh:32x32",
            "mesh:32x32 --routing valiant", "mesh:32x32 --routing adaptive",
            "mesh:32x32 --routing nonminimal", "torus:10x10x10", "fattree:4,5", "dragonfly:4,8,4",
            "mesh:16x16 --svg mesh.svg")

PLATFORMS = ("platforms/phone", "platforms/accelerator-array", "platforms/two-chiplets", "platforms/own-ip",
             "platforms/hello", "platforms/coherent16")

STUDY = f"""format: 1
platform: {json.dumps(str(ROOT / "examples" / "platforms" / "accelerator-array.yaml"))}
choices:
  network.flit: [16 B, 32 B, 64 B]
  network.vcs: [1, 2, 4]
objectives: [area, latency]
"""

STUDIES = ("sweep --topology mesh:6x6", "sweep --topology mesh:13x11 --timing fast --svg curve.svg",
           "sweep --topology mesh:6x6 --report sweep.html", "explore study.yaml --out results",
           *(f"run {what} {report}".strip()
             for what in ("--topology mesh:16x16 --cycles 20000", "{examples}/platforms/phone.yaml")
             for report in ("", "--report run.html")))


def afresh(session: Session, command: str) -> Run:
    shutil.rmtree(session.scratch / "results", ignore_errors=True)  # weft explore would reuse its runs
    return weft(session, *arguments(command))


def time_commands(session: Session, title: str, commands: Iterable[str]) -> Table:
    cases: list[Case] = []
    for command in commands:
        announce(command)
        done = min((afresh(session, command) for _ in range(session.repeats)), key=lambda each: each.seconds)
        cases.append({"name": command.replace("{examples}/", ""), "seconds": done.seconds,
                      "peak_bytes": done.peak_bytes})
    return Table(title, (SECONDS, MEMORY), cases)


def start_up(session: Session) -> list[Table]:
    """runs of one cycle, on networks of up to 128x128"""
    return [time_commands(session, "start-up",
                          (f"run --rate 0.001 --warmup 0 --cycles 1 --topology {each}"
                           for each in START_UPS))]


def analysis(session: Session) -> list[Table]:
    """weft analyze on up to 1,056 nodes, and weft map"""
    commands = [f"analyze --topology {each}" for each in ANALYSES]
    return [time_commands(session, "analysis", [*commands, "map {examples}/camera.csv --topology mesh:4x3"])]


def platforms(session: Session) -> list[Table]:
    """the example platforms at both timing levels, and weft booksim"""
    (session.scratch / "mesh.cfg").write_text(
        "".join(f"{key} = {value};\n" for key, value in (BOOKSIM_SETTINGS | {"sample_period": 5000}).items()))
    commands = [f"run {{examples}}/{each}.yaml --timing {timing}" for each in PLATFORMS
                for timing in ("cycle", "fast")]
    commands += ["run {examples}/tilera.yaml", "booksim mesh.cfg k=8 injection_rate=0.2",
                 "booksim mesh.cfg k=17 injection_rate=0.06"]
    return [time_commands(session, "platforms", commands)]


def studies(session: Session) -> list[Table]:
    """weft sweep and weft explore with their workers, and reports"""
    (session.scratch / "study.yaml").write_text(STUDY)
    return [time_commands(session, "studies", STUDIES)]
