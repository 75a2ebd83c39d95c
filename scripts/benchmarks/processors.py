"""Programs on sixteen coherent cores, beside QEMU."""

import json
import sys
from dataclasses import asdict, dataclass

from .measure import ROOT, fail, run

PROGRAMS = (("primes", "fast"), ("primes", "cycle"), ("matmul", "fast"), ("matmul", "cycle"),
            ("sort", "fast"), ("sort", "cycle"))

# One host thread, as Weft has. With -icount it soon leaves a core that spins, which is its fastest way.
QEMU = ("qemu-system-riscv32", "-machine", "virt", "-smp", "16", "-accel", "tcg,thread=single",
        "-icount", "shift=10", "-bios", "none", "-nodefaults", "-nic", "none", "-display", "none",
        "-serial", "stdio")


@dataclass(frozen=True)
class ProgramResult:
    name: str
    timing: str
    instructions: int
    seconds: float
    qemu_seconds: float


def time_program(name: str, timing: str, repeats: int) -> ProgramResult:
    print(f"timing {name} with {timing} timing", file=sys.stderr)
    program = str(ROOT / "build" / "programs" / f"{name}.elf")
    command = [str(ROOT / "build" / "weft"), "run", str(ROOT / "examples" / "platforms" / "coherent16.yaml"),
               "--set", f"devices.cpu.program={program}", "--timing", timing, "--json"]
    runs = [(run(command), run([*QEMU, "-kernel", program])) for _ in range(repeats)]
    result = json.loads(runs[0][0].output or "{}")
    if result.get("status") != "ok" or result["console"] != runs[0][1].output:
        fail(f"Weft and QEMU disagree on {name}")
    instructions = sum(device.get("instructions", 0) for device in result["devices"].values())
    return ProgramResult(name, timing, instructions, min(weft.seconds for weft, _ in runs),
                         min(qemu.seconds for _, qemu in runs))


def report_programs(repeats: int, as_json: bool) -> None:
    programs = [time_program(name, timing, repeats) for name, timing in PROGRAMS]
    if as_json:
        print(json.dumps({"format": 1, "processors": [asdict(each) for each in programs]}, indent=2))
        return
    print(f"{'processors':16}{'instructions':>14}{'million/s':>11}{'Weft, s':>10}{'QEMU, s':>10}")
    for each in programs:
        print(f"{each.name + ', ' + each.timing:16}{each.instructions:14,}"
              f"{each.instructions / each.seconds / 1e6:11.0f}{each.seconds:10.3f}{each.qemu_seconds:10.3f}")
