"""Writes the input files of the benchmark. Each is for the 8x8 mesh."""

import itertools
import random
import struct
from pathlib import Path

SIDE, NODES = 8, 64


def xy_route(source: int, destination: int) -> list[int]:
    """The routers after the source's."""
    route = []
    while source != destination:
        gap = destination % SIDE - source % SIDE
        source += (1 if gap > 0 else -1) if gap else (SIDE if destination > source else -SIDE)
        route.append(source)
    return route


def write_routes(folder: Path) -> None:
    routes = {pair: xy_route(*pair) for pair in itertools.permutations(range(NODES), 2)}
    for name, steps in (("table.txt", 1), ("source.txt", None)):
        (folder / name).write_text("".join(f"{source} {destination}: {' '.join(map(str, route[:steps]))}\n"
                                           for (source, destination), route in routes.items()))


def netrace(packets: int) -> bytes:
    """A read request in each cycle, and a reply of a cache line that depends on it."""
    chance = random.Random(1)
    request, reply = struct.Struct("<QII5BI"), struct.Struct("<QII5B")
    cycles = packets // 2
    records = [struct.pack("<If30sBxQQII8x", 0x484A5455, 1.0, b"bench", NODES, cycles, 2 * cycles, 1, 1),
               b"\0", struct.pack("<QQQ", 0, cycles, 2 * cycles)]
    for cycle in range(cycles):
        core, home = divmod(chance.getrandbits(12), NODES)
        records += [request.pack(cycle, 2 * cycle, 0, 1, core, home, 0x02, 1, 2 * cycle + 1),
                    reply.pack(cycle, 2 * cycle + 1, 0, 2, home, core, 0x20, 0)]
    return b"".join(records)


def transactions(count: int) -> str:
    """Reads and writes of 64 bytes in the first MiB, one every 10 ns."""
    chance = random.Random(1)
    return "time_ns,command,address,bytes\n" + "".join(
        f"{10 * index},{chance.choice(('read', 'write'))},{64 * chance.randrange(1 << 14):#x},64\n"
        for index in range(count))


def pairs() -> list[list[int]]:
    """Four destinations for each node."""
    chance = random.Random(1)
    return [[source, destination] for source in range(NODES)
            for destination in chance.sample([each for each in range(NODES) if each != source], 4)]
