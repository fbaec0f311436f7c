"""The FourQ reference RTL can be built, and agrees with the model in every cycle."""

from pathlib import Path

import pytest

import eccsim
from rtl_tools import EXAMPLE, MAP, RTL, icarus, lint, synthesise, tool
from shell import refusal, write
from vcd_text import shortened_rom


@pytest.mark.slow
@pytest.mark.parametrize(
    ("simulator", "kind", "depth"),
    [("icarus", "vcd", 7), ("icarus", "fst", 3), ("verilator", "vcd", 3), ("verilator", "fst", 7)],
)
def test_the_example_passes_at_its_own_depth_only(
    simulator: str, kind: str, depth: int, monkeypatch: pytest.MonkeyPatch
) -> None:
    # One operation takes less time than optimising the simulator for it.
    monkeypatch.setenv("MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0")
    options = ("--simulator", simulator, "--format", kind, "--depth", str(depth), "--out", ".")
    text = tool(EXAMPLE / "run", *options)
    assert "PASS: every result and cycle count is right" in text
    assert "not found or not mapped: none" in text
    assert "PASSED at cycle level: 1 operation" in text

    trace = Path(f"{simulator}.{kind}")
    wrong = eccsim.validate("fourq-fpga", trace, map=MAP, pipeline_depth=depth + 1)
    assert (wrong.passed, wrong.mismatch.command) == (False, "validate")
    if kind == "fst":
        trace.write_bytes(trace.read_bytes()[: trace.stat().st_size // 2])
        assert "cut short" in refusal("validate", "fourq-fpga", trace)
    trace.unlink()


@pytest.mark.slow
@pytest.mark.parametrize(("depth", "commands"), [(1, "2 4"), (12, "7 6")])
def test_cofactor_commands_pass_with_no_map(depth: int, commands: str) -> None:
    """Command 2 clears the cofactor, and leaves the point to the next multiplication."""
    keys = {"cofactor": True, "pipeline_depth": depth}
    eccsim.rom("fourq-fpga", keys).write("rom")
    eccsim.vectors("fourq-fpga", keys, ops=2).write("vectors")
    write("vectors/command.hex", commands)
    assert "the result is wrong" not in icarus(RTL.rglob("*.v"), "run.fst")
    result = eccsim.validate("fourq-fpga", "run.fst", keys)
    assert (result.passed, result.not_found) == (True, ["result_x", "result_y"])
    assert result.operations == sum(int(command) >= 4 for command in commands.split())


@pytest.mark.slow
def test_a_short_precomputation_waits_for_the_digits() -> None:
    shortened_rom(precomputation=300, double_add=8).write("rom")
    eccsim.vectors("fourq-fpga").write("vectors")
    assert "FAIL: operation 0: the result is wrong" in icarus(RTL.rglob("*.v"), "run.fst")
    assert eccsim.validate("fourq-fpga", "run.fst", map=MAP, rom="rom").passed


@pytest.mark.parametrize("depth", [1, 12])
def test_verilator_has_no_warning(depth: int) -> None:
    eccsim.rom("fourq-fpga", pipeline_depth=depth).write("rom")
    assert lint(RTL) == ""


@pytest.mark.slow
def test_yosys_synthesises_it() -> None:
    eccsim.rom("fourq-fpga").write("rom")
    cells = synthesise(RTL, "fourq_top")
    assert cells["DSP48E1"] == 16 + 11
    assert any(name.startswith("RAMB") for name in cells)
