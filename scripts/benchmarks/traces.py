"""Each format of recorded or described traffic, on the 8x8 mesh."""

import bz2
import gzip
import subprocess
from pathlib import Path

from .flit_hops import add_ratios, arguments
from .inputs import NODES, netrace, pairs, transactions
from .measure import Session, announce, best_weft, flit_hops
from .table import FLIT_HOP, MEMORY, RATIO, SECONDS, Case, Table

PROFILE = """profile { name: "stream" type: READ
  fifo { Full: 4096 Start: EMPTY TxnLimit: 16 rate: "8 GB/s" FrameSize: "2MB" }
  pattern { size: 64 random_address { type: UNIFORM uniform_desc { min: 0 max: 0xfffff } } } }
"""

# The first is the yardstick.
COMMANDS = {
    "synthetic": "run --rate 0.2 --warmup 0 --cycles 30000",
    "Netrace": "run --trace trace.tra",
    "Netrace, gzip": "run --trace trace.tra.gz",
    "Netrace, bzip2": "run --trace trace.tra.bz2",
    "Netrace, zstd": "run --trace trace.tra.zst",
    "Netrace, fast timing": "run --trace trace.tra --timing fast",
    "communication graph, CSV": "run --graph flows.csv --effort 0.01 --warmup 0 --cycles 50000",
    "communication graph, .app": "run --graph flows.app --effort 0.01 --warmup 0 --cycles 50000",
    "task graph, CSV": "run --graph tasks.csv --effort 0.01",
    "task graph, TGFF": "run --graph tasks.tgff --effort 0.01 --arc-bytes '64 KiB'",
    "transactions, CSV": "run replay.yaml",
    "traffic profile, ATP": "run atp.yaml",
    "Noxim, traffic table": "noxim -config noxim.yaml -traffic table table.txt -sim 40000",
    "Noxim, hardcoded": "noxim -config noxim.yaml -traffic hardcoded packets.txt -sim 40000",
}


def platform(master: str) -> str:
    return f"format: 1\ndevices:\n  master: {master}\n  ram: {{type: memory, node: 45, size: 1 MiB}}\n"


def write_inputs(folder: Path) -> None:
    trace = netrace(100_000)
    for suffix, data in {"": trace, ".gz": gzip.compress(trace, 1), ".bz2": bz2.compress(trace)}.items():
        (folder / f"trace.tra{suffix}").write_bytes(data)
    subprocess.run(["zstd", "--quiet", "--force", folder / "trace.tra"], check=True)
    flows = pairs()
    arcs = sorted({(min(pair), max(pair)) for pair in flows})
    texts = {
        "flows.csv": "source,destination,bandwidth\n"
        + "".join(f"{one},{other},600\n" for one, other in flows),
        "flows.app": f"{NODES}\n" + "".join(f"{one} {other} 600\n" for one, other in flows),
        "tasks.csv": "source,destination,bytes,time\n"
        + "".join(f"{one},{other},64 KiB,\n" for one, other in arcs),
        "tasks.tgff": "@TASK_GRAPH 0 {\n" + "".join(f"TASK t{task} TYPE 0\n" for task in range(NODES))
        + "".join(f"ARC a{one}_{other} FROM t{one} TO t{other} TYPE 0\n" for one, other in arcs) + "}\n",
        "transactions.csv": transactions(30_000),
        "replay.yaml": platform("{type: replay, node: 18, file: transactions.csv}"),
        "stream.atp": PROFILE,
        "atp.yaml": platform("{type: atp, node: 18, file: stream.atp}"),
        "noxim.yaml": "mesh_dim_x: 8\nmesh_dim_y: 8\n",
        "table.txt": "".join(f"{one} {other} 0.002\n" for one, other in flows),
        "packets.txt": "".join(f"{one} {other}\n-1\n-1\n" for one, other in flows) * 75,
    }
    for name, text in texts.items():
        (folder / name).write_text(text)


def traces(session: Session) -> list[Table]:
    """each format of trace, graph and traffic file, with start-up and reading"""
    write_inputs(session.scratch)
    cases: list[Case] = []
    for name, command in COMMANDS.items():
        announce(name)
        done = best_weft(session, *arguments(command))
        cases.append({"name": name, "seconds": done.seconds, "peak_bytes": done.peak_bytes,
                      FLIT_HOP.key: done.seconds / flit_hops(done.result)})
    add_ratios(cases)
    return [Table("traces", (SECONDS, MEMORY, FLIT_HOP, RATIO), cases)]
