"""Runs a program, and measures its processor time and peak memory."""

import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    peak_bytes: int


def fail(message: str) -> NoReturn:
    print(f"bench: {message}", file=sys.stderr)
    sys.exit(2)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str]) -> Run:
    # A child's peak memory starts from its parent's, so the parent is GNU time, which is tiny.
    with tempfile.NamedTemporaryFile("r") as peak:
        before = children_seconds()
        done = subprocess.run(["/usr/bin/time", "--quiet", "--format=%M", f"--output={peak.name}", *command],
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, errors="replace")
        return Run(done.stdout, children_seconds() - before, 1024 * int(peak.read()))
