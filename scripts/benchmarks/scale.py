"""Large networks, long runs and waveforms."""

from .flit_hops import Feature, compare
from .inputs import netrace
from .measure import Session, announce, flit_hops, weft
from .table import MEMORY, SECONDS, Case, Column, Table

# Options, and about the flit-hops that a cycle brings.
LONG_RUNS = {"--rate 0.3": 120, "--rate 0.9": 160, "--rate 0.3 --timing fast": 120,
             "--rate 0.9 --timing fast": 190}

TRACE_PACKETS = 820_000  # ten times those of lngrex, Netrace's longest example


def scale(session: Session) -> list[Table]:
    """meshes of up to 96x96 against the 8x8"""
    loads = ((8, 0.2), (32, 0.05), (64, 0.025), (96, 0.004), (96, 0.017))
    return [compare(session, "scale", [Feature(f"{side}x{side}", rate, f"--topology mesh:{side}x{side}")
                                       for side, rate in loads])]


def waveforms(session: Session) -> list[Table]:
    """the whole 8x8 mesh traced to VCD, against the same run without"""
    options = {"none": "", "one router": "--vcd wave.vcd --vcd-routers 27", "all routers": "--vcd wave.vcd"}
    return [compare(session, f"waveform at {rate}", [Feature(name, rate, options[name]) for name in options])
            for rate in (0.01, 0.2, 0.35)]


def growth(session: Session, name: str, short: list[str], long: list[str]) -> Case:
    announce(name)
    before, after = weft(session, "run", *short), weft(session, "run", *long)
    return {"name": name, "flit_hops": flit_hops(after.result), "seconds": after.seconds,
            "tenth_peak_bytes": before.peak_bytes, "peak_bytes": after.peak_bytes}


def memory(session: Session) -> list[Table]:
    """the peak memory of runs of --flit-hops, stable and saturated, and of a long trace"""
    cases = []
    for options, per_cycle in LONG_RUNS.items():
        short, long = ([*options.split(), "--warmup", "0", "--cycles",
                        str(round(share * session.flit_hops / per_cycle))]
                       for share in (0.1, 1))
        cases.append(growth(session, options, short, long))
    (session.scratch / "short.tra").write_bytes(netrace(TRACE_PACKETS // 10))
    (session.scratch / "long.tra").write_bytes(netrace(TRACE_PACKETS))
    for timing in ("cycle", "fast"):
        short, long = (["--trace", name, "--timing", timing] for name in ("short.tra", "long.tra"))
        cases.append(growth(session, f"a trace of {TRACE_PACKETS:,} packets, {timing} timing", short, long))
    columns = (Column("flit_hops", "million flit-hops", ".0f", 1e6), SECONDS,
               Column("tenth_peak_bytes", "MiB for a tenth", ".1f", 2**20), MEMORY)
    return [Table("memory", columns, cases)]
