"""Edits and writes VCD text, with none of the code that is under test."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import eccsim

Columns = dict[str, list[str]]
"""For each signal, its bits in each cycle."""


@dataclass(frozen=True)
class Change:
    line: int
    cycle: int
    """The first rising edge that samples it."""
    bits: str


class ModelTrace:
    """A file of `run --trace`. Signals are named without the top scope, as in core0.pc."""

    def __init__(self, path: Path) -> None:
        self.lines = path.read_text().splitlines()
        body = next(i for i, line in enumerate(self.lines) if line.startswith("$enddefinitions"))
        self.codes, self.widths = _declarations(self.lines[:body])
        self.changes: dict[str, list[Change]] = {name: [] for name in self.codes}
        names = {code: name for name, code in self.codes.items()}
        self.edge_times: list[int] = []
        time = 0
        for number, line in enumerate(self.lines[body:], start=body):
            if line.startswith("#"):
                time = int(line[1:])
            elif change := re.fullmatch(r"(?:b([01]+) |([01]))(\w+)", line):
                name, bits = names[change[3]], change[1] or change[2]
                # The clock is the first signal, so its line comes first.
                if name == "clk" and bits == "1":
                    self.edge_times.append(time)
                cycle = len(self.edge_times)
                self.changes[name].append(Change(number, cycle, bits.zfill(self.widths[name])))

    def with_value(self, name: str, change: Change, bits: str) -> Path:
        lines = self.lines.copy()
        lines[change.line] = _change_line(bits, self.codes[name])
        return _save(lines)

    def with_flipped_bit(self, name: str, change: Change, bit: int = 0) -> Path:
        return self.with_value(name, change, f"{int(change.bits, 2) ^ 1 << bit:b}")

    def columns(self) -> Columns:
        cycles = len(self.edge_times)
        columns: Columns = {name: [] for name in self.changes if name != "clk"}
        for name, column in columns.items():
            changes = self.changes[name]
            for change, stop in zip(
                changes, [c.cycle for c in changes[1:]] + [cycles], strict=True
            ):
                column += [change.bits] * (stop - change.cycle)
        return columns


def flip_a_bit(path: Path, name: str, fraction: float) -> tuple[Path, int]:
    """In a change of core0's probe, so far through its changes. Returns the cycle that shows it.

    For a trace of `run --trace` that is too long to parse.
    """
    text = path.read_text()
    body = text.index("$enddefinitions")
    codes, _ = _declarations(text[:body].splitlines())
    ends = [found.start() for found in re.finditer(f" {codes[f'core0.{name}']}\n", text[body:])]
    at = body + ends[1:][int(fraction * (len(ends) - 1))] - 1
    Path("made.vcd").write_text(f"{text[:at]}{1 - int(text[at])}{text[at + 1 :]}")
    return Path("made.vcd"), text.count(f"\n1{codes['clk']}\n", body, at)


def write_vcd(columns: Mapping[str, Sequence[str]], clock: str = "clk", active: int = 1) -> Path:
    """Edge n comes at 10n + 5 ns, and the signals change with it, as a register's output does."""
    codes = {name: f"code{number}" for number, name in enumerate([clock, *columns])}
    lines = ["$timescale 1ns $end"]
    for name, code in codes.items():
        *scopes, leaf = ["tb", *name.split(".")]
        width = len(columns[name][0]) if name in columns else 1
        lines += [f"$scope module {scope} $end" for scope in scopes]
        lines += [f"$var wire {width} {code} {leaf} $end", *["$upscope $end"] * len(scopes)]
    lines += ["$enddefinitions $end", "#0", f"{1 - active}{codes[clock]}"]
    for cycle in range(len(next(iter(columns.values())))):
        for name, column in columns.items():
            if cycle == 0 or column[cycle] != column[cycle - 1]:
                lines.append(_change_line(column[cycle], codes[name]))
        if cycle:
            lines += [f"#{10 * cycle}", f"{1 - active}{codes[clock]}"]
        lines += [f"#{10 * cycle + 5}", f"{active}{codes[clock]}"]
    return _save(lines)


def shortened_rom(**lengths: int) -> eccsim.RomImage:
    """A program whose routines stop early. It computes nonsense, but in few cycles."""
    image = eccsim.rom("fourq-fpga")
    for routine in image.manifest["routines"]:
        routine["length"] = lengths.get(routine["name"], routine["length"])
    return image


def _declarations(header: Sequence[str]) -> tuple[dict[str, str], dict[str, int]]:
    codes, widths, scopes = {}, {}, []
    for line in header:
        match line.split():
            case ["$scope", _, scope, *_]:
                scopes.append(scope)
            case ["$upscope", *_]:
                scopes.pop()
            case ["$var", _, width, code, leaf, *_]:
                name = ".".join([*scopes[1:], leaf])
                codes[name], widths[name] = code, int(width)
    return codes, widths


def _change_line(bits: str, code: str) -> str:
    return f"{bits}{code}" if len(bits) == 1 else f"b{bits} {code}"


def _save(lines: Sequence[str]) -> Path:
    path = Path("made.vcd")
    path.write_text("\n".join(lines) + "\n")
    return path
