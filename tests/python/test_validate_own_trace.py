"""A trace of `run --trace` passes with no map, and fails where one value in it is changed."""

import random
from pathlib import Path
from typing import Any

import pytest

import eccsim
from shell import cli, cli_json
from vcd_text import ModelTrace

PROBES = [
    *("busy", "done", "result_valid", "result_x", "pc", "digit", "ram_write_address"),
    *("ram_write_data", "product", "accumulator_valid", "adder_result"),
]


@pytest.fixture(scope="module")
def trace(tmp_path_factory: pytest.TempPathFactory) -> ModelTrace:
    path = tmp_path_factory.mktemp("trace") / "run.vcd"
    eccsim.run("fourq-fpga", trace=path, random_points=True)
    return ModelTrace(path)


def test_the_command_passes_it_and_names_a_changed_write() -> None:
    cli("run", "fourq-fpga", "--trace", "run.vcd")
    reply = cli_json("validate", "fourq-fpga", "run.vcd")
    assert (reply["passed"], reply["level"], reply["operations"]) == (True, "cycle", 1)
    assert (reply["mismatch"], reply["not_found"]) == (None, [])
    assert reply["compared"] > 10 * reply["cycles"]

    trace = ModelTrace(Path("run.vcd"))
    change = trace.changes["core0.ram_write_data"][4000]
    changed = trace.with_flipped_bit("core0.ram_write_data", change, 100)
    mismatch = cli_json("validate", "fourq-fpga", changed, status=1)["mismatch"]
    assert (mismatch["cycle"], mismatch["signal"]) == (change.cycle, "ram_write_data")
    assert mismatch["time"] == f"{trace.edge_times[change.cycle]} ps"
    assert int(mismatch["expected"], 16) == int(change.bits, 2)
    assert int(mismatch["actual"], 16) == int(change.bits, 2) ^ 1 << 100
    assert mismatch["operation_cycle"] == change.cycle - trace.changes["core0.start"][3].cycle
    assert mismatch["pc"] == int(trace.columns()["core0.pc"][change.cycle], 2)
    assert (mismatch["routine"], mismatch["command"]) == ("double_add", "multiply")
    assert "write=1" in mismatch["microcode"]
    assert [s["cycle"] for s in mismatch["history"]] == list(range(change.cycle - 5, change.cycle))

    text = cli("validate", "fourq-fpga", changed, status=1).stdout
    for part in ("time", "signal", "expected", "actual", "routine", "microcode"):
        assert mismatch[part] in text
    assert f"cycle {change.cycle:,}" in text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ops", "keys"),
    [
        (2, {"cofactor": True, "pipeline_depth": 2}),
        (1, {"variant": "ladder", "cofactor": True}),
        (1, {"dsps": 64, "cores": 2}),
    ],
)
def test_other_machines_pass(ops: int, keys: dict[str, Any]) -> None:
    eccsim.run("fourq-fpga", keys, ops=ops, random_points=True, trace="run.vcd")
    result = eccsim.validate("fourq-fpga", "run.vcd", keys)
    assert (result.passed, result.operations, result.not_found) == (True, ops, [])


def test_another_design_needs_no_code_of_its_own() -> None:
    eccsim.run("gf2m", ops=2, random_points=True, trace="run.vcd")
    assert eccsim.validate("gf2m", "run.vcd").passed
    trace = ModelTrace(Path("run.vcd"))
    change = trace.changes["core0.product"][-99]
    found = eccsim.validate("gf2m", trace.with_flipped_bit("core0.product", change)).mismatch
    assert (found.cycle, found.signal, found.operation) == (change.cycle, "product", 1)


@pytest.mark.slow
def test_every_core_and_front_unit_is_checked() -> None:
    keys = {"cores": 3, "scalar_units": 2}
    eccsim.run("fourq-fpga", keys, ops=4, trace="run.vcd")
    result = eccsim.validate("fourq-fpga", "run.vcd", keys)
    assert (result.passed, result.operations) == (True, 4)

    trace = ModelTrace(Path("run.vcd"))
    for name, index, operation in [("core2.product", 900, 2), ("scalar_unit1.a3", 2, 3)]:
        change = trace.changes[name][index]
        found = eccsim.validate("fourq-fpga", trace.with_flipped_bit(name, change), keys).mismatch
        assert (found.cycle, f"{found.unit}.{found.signal}") == (change.cycle, name)
        assert found.operation == operation


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [f"core0.{probe}" for probe in PROBES] + ["scalar_unit0.digit_out"]
)
def test_a_changed_output_fails_in_its_own_cycle(trace: ModelTrace, name: str) -> None:
    draw = random.Random(name)
    change = draw.choice(trace.changes[name][1:])
    changed = trace.with_flipped_bit(name, change, draw.randrange(len(change.bits)))
    result = eccsim.validate("fourq-fpga", changed)
    assert not result.passed
    assert [(f.cycle, f"{f.unit}.{f.signal}") for f in result.findings] == [(change.cycle, name)]
    assert result.mismatch.offset is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "index", "bit", "signal", "later"),
    [
        ("core0.pc", 0, 3, "pc", 0),  # before any command
        ("core0.done", 2, 0, "done", 0),  # between two commands
        ("core0.start", 2, 0, "start", 0),  # stays high
        ("core0.start", 3, 0, "busy", 1),  # never rises
        ("core0.command", 1, 0, "command", 0),  # no command at all
        ("core0.command", 2, 1, "pc", None),  # another command
        ("core0.x", 1, 127, "x", 0),  # a bit that carries nothing
    ],
)
def test_a_change_outside_the_commands(
    trace: ModelTrace, name: str, index: int, bit: int, signal: str, later: int | None
) -> None:
    change = trace.changes[name][index]
    if later is None:
        routines = eccsim.rom("fourq-fpga").manifest["routines"]
        later = 1 + next(r["length"] for r in routines if r["name"] == "initialisation")
    found = eccsim.validate("fourq-fpga", trace.with_flipped_bit(name, change, bit)).mismatch
    assert (found.cycle, found.signal) == (change.cycle + later, signal)


@pytest.mark.slow
def test_a_changed_scalar_fails_where_it_first_shows(trace: ModelTrace) -> None:
    changed = trace.with_flipped_bit("core0.scalar", trace.changes["core0.scalar"][1], 200)
    found = eccsim.validate("fourq-fpga", changed).mismatch
    assert (found.cycle, found.signal) == (trace.changes["scalar_unit0.a1"][1].cycle, "a1")
