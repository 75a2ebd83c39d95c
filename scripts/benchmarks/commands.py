"""Whole commands, as a user waits for them."""

from collections.abc import Iterable

from .flit_hops import arguments
from .measure import Session, announce, best_weft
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

STUDIES = ("sweep --topology mesh:6x6", "sweep --topology mesh:13x11 --timing fast --svg curve.svg",
           "sweep --topology mesh:6x6 --report sweep.html", "explore {examples}/studies/phone.yaml",
           *(f"run {what} {report}".strip()
             for what in ("--topology mesh:16x16 --cycles 20000", "{examples}/platforms/phone.yaml")
             for report in ("", "--report run.html")))


def time_commands(session: Session, title: str, commands: Iterable[str]) -> Table:
    cases: list[Case] = []
    for command in commands:
        announce(command)
        done = best_weft(session, *arguments(command))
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
    """the example platforms at both timing levels, weft booksim and weft noxim"""
    (session.scratch / "mesh.cfg").write_text(
        "".join(f"{key} = {value};\n" for key, value in (BOOKSIM_SETTINGS | {"sample_period": 5000}).items()))
    commands = [f"run {{examples}}/{each}.yaml --timing {timing}" for each in PLATFORMS
                for timing in ("cycle", "fast")]
    commands += ["run {examples}/tilera.yaml", "booksim mesh.cfg k=8 injection_rate=0.2",
                 "booksim mesh.cfg k=17 injection_rate=0.06"]
    return [time_commands(session, "platforms", commands)]


def studies(session: Session) -> list[Table]:
    """weft sweep and weft explore with their workers, and reports"""
    return [time_commands(session, "studies", STUDIES)]
