"""Transactions through TLM sockets, beside their packets alone and a plain bus."""

import json
import os
import sys
from dataclasses import asdict, dataclass

from .measure import ROOT, fail, run

# The workloads of weft-socket-bench: each one's title, timing level and cycles.
SOCKET_WORKLOADS = {
    "bus": ("plain bus, blocking", None, 5_000_000),
    "fast": ("fast level, blocking", "fast", 1_000_000),
    "cycle": ("cycle level, blocking", "cycle", 100_000),
    "cycle-nb": ("cycle level, non-blocking", "cycle", 50_000),
}


@dataclass(frozen=True)
class SocketResult:
    name: str
    rate: float
    seconds_per_transaction: float
    seconds_per_two_packets: float | None
    ratio: float | None


def time_sockets(workload: str, repeats: int) -> SocketResult:
    """Times transactions through TLM sockets, and then the same packets at the same load in weft run."""
    print(f"timing {workload}", file=sys.stderr)
    title, timing, cycles = SOCKET_WORKLOADS[workload]
    command = [str(ROOT / "build" / "weft-socket-bench"), workload, str(cycles)]
    done = min((run(command) for _ in range(repeats)), key=lambda each: each.seconds)
    if not done.output:
        fail(f"weft-socket-bench gave no result for {workload}")
    transactions = json.loads(done.output)["transactions"]
    rate = transactions * 6 / 64 / cycles  # 6 flits each, from 64 nodes
    seconds = done.seconds / transactions
    if timing is None:
        return SocketResult(title, rate, seconds, None, None)
    command = [str(ROOT / "build" / "weft"), "run", "--timing", timing, "--packet", "1,5", "--json",
               "--rate", str(rate), "--warmup", "0", "--cycles", str(cycles)]
    bare = min((run(command) for _ in range(repeats)), key=lambda each: each.seconds)
    two_packets = 2 * bare.seconds / json.loads(bare.output)["packets"]["delivered"]
    return SocketResult(title, rate, seconds, two_packets, seconds / two_packets)


def report_sockets(repeats: int, as_json: bool) -> None:
    os.environ["SYSTEMC_DISABLE_COPYRIGHT_MESSAGE"] = "1"
    cases = [time_sockets(workload, repeats) for workload in SOCKET_WORKLOADS]
    if as_json:
        group = {"name": "sockets", "cases": [asdict(case) for case in cases]}
        print(json.dumps({"format": 1, "groups": [group]}, indent=2))
        return
    print(f"{'sockets':28}    load  ns/transaction  ns/2 packets    ratio")
    for case in cases:
        bare = case.seconds_per_two_packets
        comparison = f"{bare * 1e9:14.0f}{case.ratio:8.2f}x" if bare else ""
        print(f"{case.name:28}{case.rate:8.3f}{case.seconds_per_transaction * 1e9:16.0f}{comparison}")
