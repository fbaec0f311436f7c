"""The Verilated FourQ core and the pin-level model agree on every edge of one simulation."""

import re
from pathlib import Path

import pytest

import eccsim
from rtl_tools import tool
from shell import ROOT, execute

pytestmark = pytest.mark.slow
RUN = ROOT / "examples/lockstep/run"


def test_it_passes_and_catches_a_planted_fault() -> None:
    """One test, so that two workers do not each build the example."""
    text = tool(RUN, "--out", ".")
    signals, cycles = map(int, re.findall(r"PASS: (\d+) signals agree in (\d+) cycles", text)[0])
    at_the_host = {"start", "command", "scalar", "x", "y", "result_x", "result_y"}
    wires = {probe.name for probe in eccsim.describe("fourq-fpga").probes if not probe.view}
    assert signals == len(wires - at_the_host)
    assert cycles > 2 * eccsim.run("fourq-fpga").compute_cycles

    # No probe shows the multiplier's input, so the fault surfaces seven stages later.
    done = execute(RUN, "--out", ".", "--flip", "limb_a@1002")
    assert done.returncode == 1
    assert re.fullmatch(r"MISMATCH in cycle 1009: product is 0x\w+ in the RTL.*\n", done.stdout)

    done = execute(Path("build/lockstep").absolute(), "limb_c", "5")
    assert done.returncode == 2
    assert "the RTL has no signal 'limb_c'" in done.stderr
