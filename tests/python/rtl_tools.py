"""Runs Verilog tools on the reference RTL, in the current folder."""

from collections.abc import Iterable
from pathlib import Path

from shell import ROOT, execute

RTL = ROOT / "models/fourq_fpga/rtl"
EXAMPLE = ROOT / "examples/rtl"
MAP = EXAMPLE / "map.toml"


def tool(*command: str | Path) -> str:
    done = execute(*command)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr
    return done.stdout


def icarus(sources: Iterable[Path], trace: str | None = None) -> str:
    """Needs rom/ and vectors/. Returns what the testbench prints."""
    tool("iverilog", "-g2005", "-Irom", "-Ivectors", "-o", "bench.vvp", *sources)
    return tool("vvp", "-n", "bench.vvp", *(["-fst", f"+trace={trace}"] if trace else []))
