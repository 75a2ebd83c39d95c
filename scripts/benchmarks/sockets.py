"""Transactions through TLM sockets, beside their packets alone and a plain bus."""

import os
from dataclasses import dataclass

from .measure import ROOT, Session, announce, best_weft, run
from .table import LOAD, RATIO, Case, Column, Table

TITLES = {"bus": "plain bus, blocking", "fast": "fast level, blocking", "cycle": "cycle level, blocking",
          "cycle-nb": "cycle level, non-blocking"}

COLUMNS = (LOAD, Column("seconds_per_transaction", "ns/transaction", ".0f", 1e-9),
           Column("seconds_per_two_packets", "ns/2 packets", ".0f", 1e-9), RATIO)


@dataclass(frozen=True)
class Workload:
    kind: str  # as weft-socket-bench names it
    cycles: int
    settings: str = ""  # of the network
    nodes: int = 64


WORKLOADS = (
    Workload("bus", 5_000_000), Workload("fast", 1_000_000), Workload("cycle", 100_000),
    Workload("cycle-nb", 50_000),
    Workload("fast", 2_000_000, "topology=mesh:3x3", 9), Workload("cycle", 200_000, "topology=mesh:3x3", 9),
    Workload("fast", 150_000, "topology=mesh:21x19", 399),
    Workload("cycle", 15_000, "topology=mesh:21x19", 399),
    *(Workload(kind, cycles, f"topology={topology}")
      for topology in ("torus:8x8", "fattree:4,3", "crossbar:64")
      for kind, cycles in (("fast", 300_000), ("cycle", 30_000))),
    *(Workload("cycle", 30_000, each) for each in (
        "routing=adaptive", "flow_control=cut-through", "flow_control=deflection", "backpressure=on-off")),
)


def time_sockets(session: Session, workload: Workload) -> Case:
    """Times transactions through TLM sockets, and then the same packets at the same load in weft run."""
    name = ", ".join([TITLES[workload.kind], *workload.settings.split()])
    announce(name)
    settings = [f"network.{each}" for each in workload.settings.split()]
    command = [str(ROOT / "build" / "weft-socket-bench"), workload.kind, str(workload.cycles), *settings]
    done = min((run(command, statuses=[0]) for _ in range(session.repeats)), key=lambda each: each.seconds)
    transactions = done.result["transactions"]
    rate = transactions * 6 / workload.nodes / workload.cycles  # 6 flits each
    seconds = done.seconds / transactions
    case: Case = {"name": name, "rate": rate, "seconds_per_transaction": seconds}
    if workload.kind == "bus":
        return case
    bare = best_weft(session, "run", "--timing", workload.kind.removesuffix("-nb"), "--packet", "1,5",
                     "--rate", str(rate), "--warmup", "0", "--cycles", str(workload.cycles),
                     *(f"--set={each}" for each in settings))
    two_packets = 2 * bare.seconds / bare.result["packets"]["delivered"]
    return case | {"seconds_per_two_packets": two_packets, "ratio": seconds / two_packets}


def sockets(session: Session) -> list[Table]:
    """transactions through TLM sockets against weft run and a plain bus"""
    os.environ["SYSTEMC_DISABLE_COPYRIGHT_MESSAGE"] = "1"
    return [Table("sockets", COLUMNS, [time_sockets(session, workload) for workload in WORKLOADS])]
