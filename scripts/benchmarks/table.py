"""What a part of the benchmark gives, as text or as JSON."""

from dataclasses import dataclass, field

Case = dict[str, str | float | None]


@dataclass(frozen=True)
class Column:
    key: str  # in a case, and so in the JSON, where units are seconds and bytes
    heading: str
    style: str
    unit: float = 1


LOAD = Column("rate", "load", ".3g")
SECONDS = Column("seconds", "seconds", ".3f")
MEMORY = Column("peak_bytes", "MiB", ".1f", 2**20)
FLIT_HOP = Column("seconds_per_flit_hop", "ns/flit-hop", ".1f", 1e-9)
RATIO = Column("ratio", "ratio", ".2f")


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[Column, ...]
    cases: list[Case]  # each has a name
    totals: dict[str, float] = field(default_factory=dict)

    def as_json(self) -> dict[str, object]:
        return {"name": self.name, "cases": self.cases, **self.totals}

    def as_text(self) -> str:
        shown = [each for each in self.columns if any(case.get(each.key) is not None for case in self.cases)]
        rows = [[self.name, *(column.heading for column in shown)]]
        rows += [[str(case["name"]), *(cell(case, column) for column in shown)] for case in self.cases]
        rows += [[key.replace("_", " "), *[""] * (len(shown) - 1), f"{value:.1f}"]
                 for key, value in self.totals.items()]
        first, *widths = (max(map(len, column)) for column in zip(*rows))
        return "\n".join(name.ljust(first) + "".join(f"   {text:>{size}}" for text, size in zip(rest, widths))
                         for name, *rest in rows)


def cell(case: Case, column: Column) -> str:
    value = case.get(column.key)
    return format(value / column.unit, column.style) if isinstance(value, (int, float)) else value or ""
