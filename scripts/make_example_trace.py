#!/usr/bin/env python3
"""Writes examples/coherence.tra.bz2: the messages of 64 cores that run a stencil over MESI caches.

Each node has an in-order core, a private L1, and a slice of an address-interleaved L2 with its
directory; four nodes also have a memory controller. Values travel through the caches, and the result is
compared with a serial run. Cycles are those of a network without contention.
"""

import argparse
import bz2
import heapq
import random
import struct
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from pathlib import Path

SIDE, NODES = 8, 64
MEMORY_NODES = (2, 23, 40, 61)
L1_LINES, LINE_BYTES = 16, 64
HOP_CYCLES, L1_CYCLES, L2_CYCLES, MEMORY_CYCLES = 2, 2, 8, 100

TILE, SWEEPS = 2, 4  # a core owns TILE x TILE cells, and a cell fills a line
WIDTH = SIDE * TILE
CELLS = WIDTH * WIDTH
PROGRESS, TOTAL = 2 * CELLS, 2 * CELLS + NODES  # the lines after the two copies of the grid

State = Enum("State", "MODIFIED EXCLUSIVE SHARED")


class Message(IntEnum):
    """netrace's packet types."""

    READ, DATA, WRITEBACK = 1, 2, 6
    UPGRADE, UPGRADED, READ_EXCLUSIVE, EXCLUSIVE_DATA = 13, 14, 15, 16
    INVALIDATE, INVALIDATED, DOWNGRADE, DOWNGRADED = 27, 28, 29, 30


class Unit(IntEnum):
    """netrace's node types."""

    L1, L2, MEMORY = 0, 2, 3


Port = tuple[Unit, int]


@dataclass(eq=False)
class Packet:
    message: Message
    line: int
    source: Port
    destination: Port
    cycle: int
    dependents: list["Packet"] = field(default_factory=list)

    def arrival(self) -> int:
        start, end = self.source[1], self.destination[1]
        hops = abs(start % SIDE - end % SIDE) + abs(start // SIDE - end // SIDE)
        return self.cycle + HOP_CYCLES * (hops + 1)


@dataclass
class Core:
    node: int
    clock: int = 0
    cache: OrderedDict[int, tuple[State, int]] = field(default_factory=OrderedDict)  # oldest use first
    last_reply: list[Packet] = field(default_factory=list)


@dataclass
class DirectoryEntry:
    value: int | None = None  # None until fetched; the L2 holds the whole working set
    holders: set[int] = field(default_factory=set)  # clean lines leave an L1 unannounced
    owned: bool = False
    last_message: list[Packet] = field(default_factory=list)  # orders the transactions on a line


def home_of(line: int) -> Port:
    return Unit.L2, line % NODES


class Machine:
    def __init__(self, memory: list[int]) -> None:
        self.memory = memory
        self.cores = [Core(node) for node in range(NODES)]
        self.directory: defaultdict[int, DirectoryEntry] = defaultdict(DirectoryEntry)
        self.packets: list[Packet] = []

    def load(self, core: Core, line: int) -> int:
        if line not in core.cache:
            self._miss(core, line, Message.READ, Message.DATA)
        core.cache.move_to_end(line)
        core.clock += L1_CYCLES
        return core.cache[line][1]

    def update(self, core: Core, line: int, change: Callable[[int], int]) -> None:
        """An atomic read-modify-write."""
        if line not in core.cache:
            self._miss(core, line, Message.READ_EXCLUSIVE, Message.EXCLUSIVE_DATA)
        elif core.cache[line][0] is State.SHARED:
            self._miss(core, line, Message.UPGRADE, Message.UPGRADED)
        core.cache[line] = State.MODIFIED, change(self.load(core, line))

    def store(self, core: Core, line: int, value: int) -> None:
        self.update(core, line, lambda _: value)

    def _send(self, packet: Packet, causes: list[Packet]) -> Packet:
        delay = {Unit.L1: L1_CYCLES, Unit.L2: L2_CYCLES, Unit.MEMORY: MEMORY_CYCLES}[packet.source[0]]
        for cause in causes:
            packet.cycle = max(packet.cycle, cause.arrival() + delay)
            cause.dependents.append(packet)
        self.packets.append(packet)
        return packet

    def _ask(self, line: int, port: Port, question: Message, answer: Message, causes: list[Packet]) -> Packet:
        asked = self._send(Packet(question, line, home_of(line), port, 0), causes)
        return self._send(Packet(answer, line, port, home_of(line), 0), [asked])

    def _miss(self, core: Core, line: int, request: Message, reply: Message) -> None:
        if line not in core.cache and len(core.cache) == L1_LINES:
            self._evict(core)
        entry, port, reading = self.directory[line], (Unit.L1, core.node), request is Message.READ
        causes = [self._send(Packet(request, line, port, home_of(line), core.clock), core.last_reply)]
        causes += entry.last_message
        if entry.value is None:
            controller = Unit.MEMORY, MEMORY_NODES[line // NODES % len(MEMORY_NODES)]
            causes = [self._ask(line, controller, Message.READ, Message.DATA, causes)]
            entry.value = self.memory[line]
        others = entry.holders - {core.node}
        if others and (entry.owned or not reading):
            causes = [self._recall(self.cores[node], line, reading, causes) for node in sorted(others)]
        entry.holders = {core.node} | (others if reading else set())
        entry.owned = len(entry.holders) == 1
        core.cache[line] = State.EXCLUSIVE if entry.owned else State.SHARED, entry.value
        granted = self._send(Packet(reply, line, home_of(line), port, 0), causes)
        core.last_reply = entry.last_message = [granted]
        core.clock = granted.arrival()

    def _recall(self, holder: Core, line: int, keep_shared: bool, causes: list[Packet]) -> Packet:
        state, value = holder.cache.get(line, (None, 0))
        question, answer = Message.DOWNGRADE if keep_shared else Message.INVALIDATE, Message.INVALIDATED
        if state is State.MODIFIED:
            self.directory[line].value = value
            answer = Message.WRITEBACK
        if state is not None and keep_shared:
            holder.cache[line] = State.SHARED, value
            answer = Message.DOWNGRADED
        else:
            holder.cache.pop(line, None)
        return self._ask(line, (Unit.L1, holder.node), question, answer, causes)

    def _evict(self, core: Core) -> None:
        line, (state, value) = core.cache.popitem(last=False)
        if state is State.MODIFIED:
            writeback = Packet(Message.WRITEBACK, line, (Unit.L1, core.node), home_of(line), core.clock)
            self._send(writeback, core.last_reply)
            self.directory[line] = DirectoryEntry(value, last_message=[writeback])


def neighbours(index: int, width: int) -> list[int]:
    y, x = divmod(index, width)
    around = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
    return [row * width + column for column, row in around if 0 <= column < width and 0 <= row < width]


def stencil(machine: Machine, core: Core) -> Generator[None, None, None]:
    """Sums each cell's neighbours, in step with the adjoining cores. Yields after each access."""
    top, left = (TILE * part for part in divmod(core.node, SIDE))
    cells = [(top + y) * WIDTH + left + x for y in range(TILE) for x in range(TILE)]
    results = {}
    for sweep in range(SWEEPS):
        for other in neighbours(core.node, SIDE):
            while machine.load(core, PROGRESS + other) < sweep:
                yield
        old, new = (CELLS * (copy % 2) for copy in (sweep, sweep + 1))
        for cell in cells:
            results[cell] = 0
            for neighbour in neighbours(cell, WIDTH):
                results[cell] += machine.load(core, old + neighbour)
                yield
            machine.store(core, new + cell, results[cell])
            yield
        machine.store(core, PROGRESS + core.node, sweep + 1)
        yield
    machine.update(core, TOTAL, lambda total: total + sum(results.values()))


def simulate(seed: int) -> list[Packet]:
    chance = random.Random(seed)
    grid = [chance.randrange(1000) for _ in range(CELLS)]
    machine = Machine(grid + [0] * (TOTAL + 1 - CELLS))
    ready = [(0, core.node, stencil(machine, core)) for core in machine.cores]
    while ready:
        _, node, program = heapq.heappop(ready)
        for _ in program:
            machine.cores[node].clock += chance.randrange(1, 10)  # arithmetic between accesses
            heapq.heappush(ready, (machine.cores[node].clock, node, program))
            break

    for _ in range(SWEEPS):
        grid = [sum(grid[neighbour] for neighbour in neighbours(cell, WIDTH)) for cell in range(CELLS)]
    if machine.load(machine.cores[0], TOTAL) != sum(grid):
        raise SystemExit("the caches were not coherent: the total differs from a serial run")
    return sorted(machine.packets, key=lambda packet: packet.cycle)


def netrace(packets: list[Packet], notes: bytes) -> bytes:
    extent = packets[-1].cycle, len(packets)
    ids = {packet: index for index, packet in enumerate(packets)}
    records = [struct.pack("<If30sBxQQII8x", 0x484A5455, 1.0, b"mesi-stencil", NODES, *extent, len(notes), 1)]
    records += [notes, struct.pack("<QQQ", 0, *extent)]
    for packet in packets:
        (source_unit, source), (destination_unit, destination) = packet.source, packet.destination
        waiting = sorted({ids[dependent] for dependent in packet.dependents})
        records.append(struct.pack(f"<QII5B{len(waiting)}I", packet.cycle, ids[packet],
                                   packet.line * LINE_BYTES, packet.message, source, destination,
                                   source_unit << 4 | destination_unit, len(waiting), *waiting))
    return b"".join(records)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path,
                        default=Path(__file__).resolve().parents[1] / "examples" / "coherence.tra.bz2")
    options = parser.parse_args()
    packets = simulate(options.seed)
    notes = f"scripts/make_example_trace.py --seed {options.seed}\0".encode()
    try:
        options.output.write_bytes(bz2.compress(netrace(packets, notes)))
    except OSError as error:
        parser.error(f"cannot write {options.output}: {error.strerror}")
    print(f"{options.output}: {len(packets)} packets in {packets[-1].cycle} cycles")


if __name__ == "__main__":
    main()
