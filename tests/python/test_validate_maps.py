"""Traces as other people's RTL writes them: other names, polarities, delays and unknown values."""

from pathlib import Path
from typing import Any

import pytest

import eccsim
from shell import cli, refusal, write
from vcd_text import Columns, ModelTrace, shortened_rom, write_vcd

INPUTS = {name: f"core0.{name}" for name in ("start", "command", "scalar", "x", "y")}


class Short:
    """One short operation: a command that validates, and one that multiplies."""

    def __init__(self, path: Path) -> None:
        self.rom = shortened_rom(precomputation=200, double_add=4, affine_conversion=30)
        eccsim.run("fourq-fpga", rom=self.rom, trace=path)
        self.columns = ModelTrace(path).columns()
        self.validation, self.multiplication = high(self.columns["core0.start"])
        self.end = high(self.columns["core0.done"])[-1]

    def validate(self, trace: Columns | Path, **signal_map: Any) -> eccsim.Validation:
        path = trace if isinstance(trace, Path) else write_vcd(trace)
        return eccsim.validate("fourq-fpga", path, map=signal_map, rom=self.rom)


def high(column: list[str]) -> list[int]:
    return [cycle for cycle, level in enumerate(column) if level == "1"]


def late(column: list[str], cycles: int) -> list[str]:
    return [column[min(max(c - cycles, 0), len(column) - 1)] for c in range(len(column))]


def inverted(column: list[str]) -> list[str]:
    return [bits.translate(str.maketrans("01", "10")) for bits in column]


@pytest.fixture(scope="module")
def short(tmp_path_factory: pytest.TempPathFactory) -> Short:
    return Short(tmp_path_factory.mktemp("short") / "run.vcd")


@pytest.fixture
def columns(short: Short) -> Columns:
    return {name: column.copy() for name, column in short.columns.items()}


FOREIGN_MAP = """
format_version = 1
scope = "tb.u"
clock = { signal = "tb.ck", edge = "falling" }
reset = { signal = "tb.run", active = "low" }
[signals]
start = "status[1]"
command = "op"
scalar = "K"
busy = { signal = "status[0]", invert = true }
ram_write = { signal = "mem.we_n", invert = true, delay = 2 }
ram_write_address = { signal = "mem.port[134:127]", delay = 2 }
ram_write_data = { signal = "mem.port[126:0]", delay = 2 }
adder_valid = { signal = "adds", delay = -1 }
"""


@pytest.fixture
def foreign(short: Short, columns: Columns) -> tuple[str | Path, ...]:
    """The arguments that validate it."""
    core = {name.removeprefix("core0."): column for name, column in columns.items()}
    port = list(map(str.__add__, core["ram_write_address"], core["ram_write_data"]))
    theirs = {
        "u.status": list(map(str.__add__, core["start"], inverted(core["busy"]))),
        "u.op": core["command"],
        "u.k": core["scalar"],
        "u.mem.we_n": inverted(late(core["ram_write"], 2)),
        "u.mem.port": late(port, 2),
        "u.adds": late(core["adder_valid"], -1),
    }
    theirs = {name: ["1" * len(column[0])] * 4 + column for name, column in theirs.items()}
    theirs["run"] = ["x", "0", "0", "0"] + ["1"] * len(port)
    short.rom.write("rom")
    trace = write_vcd(theirs, clock="ck", active=0)
    return ("validate", "fourq-fpga", trace, "--rom", "rom", "--map", "map.toml")


def test_slices_inversion_delay_edge_and_reset(foreign: tuple[str, ...]) -> None:
    write("map.toml", FOREIGN_MAP)
    text = cli(*foreign).stdout
    assert "PASSED at cycle level: 1 operation" in text
    assert "not found or not mapped: x, y, done" in text


@pytest.mark.parametrize(
    ("right", "wrong", "signal"),
    [
        ('[0]", invert = true', '[0]"', "busy"),
        ("[134:127]", "[133:126]", "ram_write_address"),
        ("delay = -1", "delay = 0", "adder_valid"),
        ("reset =", "# reset =", "start"),
    ],
)
def test_each_option_matters(foreign: tuple[str, ...], right: str, wrong: str, signal: str) -> None:
    write("map.toml", FOREIGN_MAP.replace(right, wrong))
    assert f"{signal} differs" in cli(*foreign, status=1).stderr


def test_the_edge_decides_the_time(short: Short, columns: Columns) -> None:
    columns["core0.pc"][50] = "1" * len(columns["core0.pc"][50])
    trace = write_vcd(columns, active=0)
    found = short.validate(trace, clock={"signal": "clk", "edge": "falling"}).mismatch
    assert (found.cycle, found.time) == (50, "505 ns")
    assert short.validate(trace).mismatch.time == "500 ns"


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ('"mem.we_n"', '"mem.wen"', "no signal 'mem.wen'; the nearest are tb.u.mem.we_n, "),
        ("ram_write =", "ram_wite =", "did you mean 'ram_write'?"),
        ("[134:127]", "[135:128]", "within [134:0]"),
        ("[134:127]", "[127:134]", "[high:low]"),
        ("status[1]", "status", "has 2 bits"),
        ("delay = -1", "delay = 0.5", "adder_valid.delay must be a whole number"),
        ("delay = -1", "dealy = -1", "did you mean 'delay'?"),
        ('"falling"', '"both"', '"rising" or "falling"'),
        ("format_version = 1", "format_version = 2", "format_version is 2"),
        ("[signals]", "", "below a line [signals]"),
        ('"op"', "3", "signals.command must name a signal"),
        ('"op"', "op", "not valid TOML"),
    ],
)
def test_a_bad_map(foreign: tuple[str, ...], right: str, wrong: str, complaint: str) -> None:
    write("map.toml", FOREIGN_MAP.replace(right, wrong))
    message = refusal(*foreign)
    assert message.startswith("eccsim: map.toml")
    assert complaint in message


def test_a_map_of_several_cores(short: Short, columns: Columns) -> None:
    names = ("start", "command", "scalar", "pc")
    theirs = {f"lane{n}.{name}": columns[f"core0.{name}"].copy() for n in (0, 1) for name in names}
    signals = {name: f"lane{{n}}.{name}" for name in names}
    assert short.validate(theirs, signals=signals).operations == 2
    theirs["lane1.pc"][99] = theirs["lane1.pc"][98]
    found = short.validate(theirs, signals=signals).mismatch
    assert (found.cycle, found.unit) == (99, "core1")
    with pytest.raises(eccsim.InputError, match=r"any of tb\.lane0\.pc, tb\.lane1\.pc"):
        short.validate(theirs, signals=signals | {"pc": "pc"})


def test_without_command_or_point_it_multiplies_the_generator(short: Short) -> None:
    names = ("start", "scalar", "pc", "product")
    theirs = {f"dut.{n}": short.columns[f"core0.{n}"][short.multiplication - 1 :] for n in names}
    result = short.validate(theirs)
    assert result.passed
    assert [(s.probe, bool(s.compared)) for s in result.signals] == [
        (name, name in ("pc", "product")) for name in names
    ]
    assert {"command", "x", "busy"} <= set(result.not_found)


@pytest.mark.parametrize(
    ("probe", "offset"), [("ram_write", 1), ("product", -3), ("pc", 2), ("busy", -1), ("done", 2)]
)
def test_an_early_or_late_signal_is_one_finding(
    short: Short, columns: Columns, probe: str, offset: int
) -> None:
    columns[f"core0.{probe}"] = late(columns[f"core0.{probe}"], offset)
    assert [(f.signal, f.offset) for f in short.validate(columns).findings] == [(probe, offset)]
    mapped = INPUTS | {probe: {"signal": probe, "delay": offset}}
    assert short.validate(columns, signals=mapped).passed


@pytest.mark.parametrize("letter", "xzu")
def test_an_unknown_value_fails_only_where_it_matters(
    short: Short, columns: Columns, letter: str
) -> None:
    for name, valid in [("product", "product_valid"), ("scalar", "start"), ("pc", "busy")]:
        pairs = zip(columns[f"core0.{name}"], columns[f"core0.{valid}"], strict=True)
        columns[f"core0.{name}"] = [b if v == "1" else letter * len(b) for b, v in pairs]
    for cycle in high(columns["core0.done"]):
        columns["core0.pc"][cycle] = short.columns["core0.pc"][cycle]
    for column in columns.values():
        column[0] = letter * len(column[0])
    assert short.validate(columns).passed

    cycle = high(columns["core0.product_valid"])[9]
    bits = columns["core0.product"][cycle] = columns["core0.product"][cycle][:-1] + letter
    found = short.validate(columns).mismatch
    assert (found.cycle, found.signal, found.actual) == (cycle, "product", f"0b{bits}")


@pytest.mark.parametrize(("probe", "later"), [("scalar", 0), ("start", 7), ("ram_write", -1)])
def test_an_unknown_input_or_enable(short: Short, columns: Columns, probe: str, later: int) -> None:
    column, cycle = columns[f"core0.{probe}"], short.multiplication + later
    column[cycle] = "x" * len(column[cycle])
    found = short.validate(columns).mismatch
    assert (found.cycle, found.signal, found.actual) == (cycle, probe, "x")


def test_a_start_while_busy(short: Short, columns: Columns) -> None:
    columns["core0.start"][short.multiplication + 40] = "1"
    found = short.validate(columns).mismatch
    assert (found.cycle, found.signal) == (short.multiplication + 40, "start")


def test_a_command_may_start_in_the_cycle_of_done(short: Short, columns: Columns) -> None:
    done = high(columns["core0.done"])[0]
    joined = {name: c[:done] + c[short.multiplication :] for name, c in columns.items()}
    joined["core0.done"][done] = "1"
    assert short.validate(joined).passed


def test_a_reset_abandons_an_operation(short: Short, columns: Columns) -> None:
    cut = short.multiplication + 300
    again = {name: c[:cut] + ["x" * len(c[0])] * 2 + c for name, c in columns.items()}
    again["rst_n"] = ["1"] * cut + ["0"] * 2 + ["1"] * len(columns["core0.pc"])
    result = short.validate(again)
    assert (result.passed, result.operations, result.reset) == (True, 1, "~tb.rst_n")
    only_the_first = short.validate({name: c[: cut + 4] for name, c in again.items()})
    assert "no whole operation" in only_the_first.reason


def test_a_trace_must_reach_done(short: Short, columns: Columns) -> None:
    assert short.validate({name: c[: short.end + 1] for name, c in columns.items()}).passed
    result = short.validate({name: c[: short.end] for name, c in columns.items()})
    assert (result.passed, result.mismatch) == (False, None)
    assert f"reach cycle {short.end:,}" in result.reason


def test_a_trace_needs_a_multiplication(short: Short, columns: Columns) -> None:
    for stop in (short.validation, short.multiplication):
        result = short.validate({name: column[:stop] for name, column in columns.items()})
        assert (result.passed, result.operations) == (False, 0)
        assert "no operation" in result.reason


def test_a_trace_needs_an_output(short: Short, columns: Columns) -> None:
    result = short.validate(columns, signals=INPUTS)
    assert (result.passed, result.compared) == (False, 0)
    assert "nothing could be compared" in result.reason
