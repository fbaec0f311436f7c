"""Files as people's editors save them read the same as clean ones."""

from pathlib import Path

import pytest

import eccsim

as_saved = pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        ("utf-8-sig", "\n"),
        ("utf-8", "\r\n"),
        ("utf-8", "\r"),
        ("utf-16", "\r\n"),
        ("utf-16-le", "\n"),
        ("utf-16-be", "\n"),
        ("cp1252", "\r\n"),
    ],
)


@as_saved
def test_config(encoding: str, newline: str) -> None:
    path = Path("my café config.toml")
    text = '# Järvinen\ndesign = "fourq-fpga"\npipeline_depth\N{NO-BREAK SPACE}= 3'
    path.write_text(text, encoding, newline=newline)
    assert eccsim.describe(path).config["pipeline_depth"] == 3


@as_saved
def test_rom(encoding: str, newline: str) -> None:
    for path in eccsim.rom("fourq-fpga").write("my röm"):
        path.write_text(path.read_text("utf-8"), encoding, errors="replace", newline=newline)
    result = eccsim.run("fourq-fpga", rom="my röm")
    assert result.verified
    assert result.rom_hash == eccsim.run("fourq-fpga").rom_hash
