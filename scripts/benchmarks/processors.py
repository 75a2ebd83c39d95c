"""Programs on sixteen coherent cores, beside QEMU."""

from .measure import ROOT, Session, announce, fail, run, weft
from .table import Case, Column, Table

PROGRAMS = (("primes", "fast"), ("primes", "cycle"), ("matmul", "fast"), ("matmul", "cycle"),
            ("sort", "fast"), ("sort", "cycle"))

# One host thread, as Weft has. With -icount it soon leaves a core that spins, which is its fastest way.
QEMU = ("qemu-system-riscv32", "-machine", "virt", "-smp", "16", "-accel", "tcg,thread=single",
        "-icount", "shift=10", "-bios", "none", "-nodefaults", "-nic", "none", "-display", "none",
        "-serial", "stdio")

COLUMNS = (Column("instructions", "instructions", ",.0f"),
           Column("instructions_per_second", "million/s", ".0f", 1e6),
           Column("seconds", "Weft, s", ".3f"), Column("qemu_seconds", "QEMU, s", ".3f"))


def time_program(session: Session, name: str, timing: str) -> Case:
    announce(f"{name} with {timing} timing")
    program = str(ROOT / "build" / "programs" / f"{name}.elf")
    command = ["run", str(ROOT / "examples" / "platforms" / "coherent16.yaml"),
               "--set", f"devices.cpu.program={program}", "--timing", timing]
    runs = [(weft(session, *command), run([*QEMU, "-kernel", program])) for _ in range(session.repeats)]
    result = runs[0][0].result
    if result["status"] != "ok" or result["console"] != runs[0][1].output:
        fail(f"Weft and QEMU disagree on {name}")
    instructions = sum(device.get("instructions", 0) for device in result["devices"].values())
    seconds = min(own.seconds for own, _ in runs)
    return {"name": f"{name}, {timing}", "instructions": instructions, "seconds": seconds,
            "instructions_per_second": instructions / seconds,
            "qemu_seconds": min(qemu.seconds for _, qemu in runs)}


def processors(session: Session) -> list[Table]:
    """programs on sixteen coherent cores, and on QEMU"""
    return [Table("processors", COLUMNS, [time_program(session, name, timing) for name, timing in PROGRAMS])]
