"""Runs a program, and measures its processor time and peak memory."""

import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

ROOT = Path(__file__).resolve().parents[2]
WEFT = str(ROOT / "build" / "weft")


@dataclass(frozen=True)
class Session:
    """What every part of the benchmark is given."""

    scratch: Path  # an empty folder, in which the commands run
    repeats: int = 3
    booksim: str | None = None
    seed: int = 1
    flit_hops: float = 3e7  # of the long runs whose memory is measured
    kinds: Sequence[str] = ()  # of topology; all if empty
    configs: Path = Path()  # a folder of BookSim's


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    peak_bytes: int

    @property
    def result(self) -> Any:
        return json.loads(self.output)


def fail(message: str) -> NoReturn:
    print(f"bench: {message}", file=sys.stderr)
    sys.exit(2)


def announce(name: str) -> None:
    print(f"timing {name}", file=sys.stderr)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: Sequence[str], folder: Path | None = None, statuses: Sequence[int] | None = None) -> Run:
    """Fails unless the exit status is one of `statuses`, if those are given."""
    # A child's peak memory starts from its parent's, so the parent is GNU time, which is tiny.
    with tempfile.NamedTemporaryFile("r") as peak:
        before = children_seconds()
        done = subprocess.run(["/usr/bin/time", "--quiet", "--format=%M", f"--output={peak.name}", *command],
                              cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True,
                              errors="replace")
        if statuses and done.returncode not in statuses:
            fail(f"{' '.join(command)} ended with status {done.returncode}")
        return Run(done.stdout, children_seconds() - before, 1024 * int(peak.read()))


def weft(session: Session, *arguments: str) -> Run:
    """One run with --json. Status 1 is a result too, such as a requirement that a platform misses."""
    return run([WEFT, *arguments, "--json"], session.scratch, (0, 1))


def best_weft(session: Session, *arguments: str) -> Run:
    return min((weft(session, *arguments) for _ in range(session.repeats)), key=lambda each: each.seconds)


def flit_hops(result: Any) -> float:
    """The flits of a run times the routers that each visits."""
    return float(result["flits"]["delivered"] * (result["hops"] + 1))
