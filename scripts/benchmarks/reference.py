"""Both simulators on a folder of BookSim configurations."""

import json
import statistics
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from .measure import ROOT, fail, run


@dataclass(frozen=True)
class Comparison:
    name: str
    booksim_seconds: float
    weft_seconds: float
    speedup: float


def best_seconds(command: list[str], repeats: int) -> float:
    best = min((run(command) for _ in range(repeats)), key=lambda each: each.seconds)
    if "Overall Traffic Statistics" not in best.output:
        fail(f"no report from {' '.join(command)}")
    return best.seconds


def compare(booksim: str, config: Path, repeats: int) -> Comparison:
    print(f"timing {config.stem}", file=sys.stderr)
    theirs = best_seconds([booksim, str(config)], repeats)
    ours = best_seconds([str(ROOT / "build" / "weft"), "booksim", str(config)], repeats)
    return Comparison(config.stem, theirs, ours, theirs / ours)


def report_configs(booksim: str | None, folder: Path, repeats: int, as_json: bool) -> None:
    """Runs each .cfg file as it is."""
    if booksim is None:
        fail("--configs compares with BookSim; name its binary")
    configs = sorted(folder.absolute().glob("*.cfg"))
    if not configs:
        fail(f"{folder} has no .cfg files")
    cases = [compare(booksim, config, repeats) for config in configs]
    mean = statistics.geometric_mean(case.speedup for case in cases)
    if as_json:
        group = {"name": "configs", "cases": [asdict(case) for case in cases], "geometric_mean": mean}
        print(json.dumps({"format": 1, "groups": [group]}, indent=2))
        return
    print(f"{'configuration':28}  BookSim s     Weft s  speed-up")
    for case in cases:
        print(f"{case.name:28}{case.booksim_seconds:11.3f}{case.weft_seconds:11.3f}{case.speedup:9.1f}x")
    print(f"geometric mean {mean:.1f}x, least {min(case.speedup for case in cases):.1f}x")
