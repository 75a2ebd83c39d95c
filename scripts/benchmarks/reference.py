"""Both simulators on a folder of BookSim configurations."""

import statistics
from pathlib import Path

from .measure import WEFT, Session, announce, fail, run
from .table import Case, Column, Table

COLUMNS = (Column("booksim_seconds", "BookSim, s", ".3f"), Column("weft_seconds", "Weft, s", ".3f"),
           Column("speedup", "speed-up", ".1f"))


def best_seconds(command: list[str], repeats: int) -> float:
    best = min((run(command) for _ in range(repeats)), key=lambda each: each.seconds)
    if "Overall Traffic Statistics" not in best.output:
        fail(f"no report from {' '.join(command)}")
    return best.seconds


def compare(booksim: str, config: Path, repeats: int) -> Case:
    announce(config.stem)
    theirs = best_seconds([booksim, str(config)], repeats)
    ours = best_seconds([WEFT, "booksim", str(config)], repeats)
    return {"name": config.stem, "booksim_seconds": theirs, "weft_seconds": ours, "speedup": theirs / ours}


def configs(session: Session) -> list[Table]:
    """both simulators on each BookSim .cfg file of a folder; not part of --all"""
    if session.booksim is None:
        fail("--configs compares with BookSim; name its binary")
    files = sorted(session.configs.absolute().glob("*.cfg"))
    if not files:
        fail(f"{session.configs} has no .cfg files")
    cases = [compare(session.booksim, config, session.repeats) for config in files]
    speedups = [float(case["speedup"] or 0) for case in cases]
    return [Table("configs", COLUMNS, cases,
                  {"geometric_mean": statistics.geometric_mean(speedups), "least": min(speedups)})]
