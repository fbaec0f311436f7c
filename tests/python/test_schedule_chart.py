"""`eccsim schedule`"""

from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

import eccsim
from shell import cli, cli_json, refusal
from vcd_text import shortened_rom


def texts(svg: str) -> set[str | None]:
    return {text.text for text in ElementTree.parse(svg).iter("{http://www.w3.org/2000/svg}text")}


@pytest.mark.parametrize("schedule", ["paper", "best"])
def test_the_figures_are_those_of_a_run(schedule: str) -> None:
    found = cli_json("schedule", "fourq-fpga", "double_add", "--set", f"schedule={schedule}")
    ran = eccsim.run("fourq-fpga", schedule=schedule)
    assert found["lower_bound"] <= found["cycles"] == ran.routines["double_add"].cycles
    for row in found["rows"]:
        assert all(a["end"] <= b["begin"] for a, b in pairwise(row["bars"]))
        assert 0 < row["busy"] <= found["lower_bound"]
    marks = {bar["critical"] for row in found["rows"] for bar in row["bars"]}
    assert marks == {False, True}


def test_the_chart_has_a_row_for_each_unit_and_port() -> None:
    found = eccsim.schedule("fourq-fpga", "double_add", out="chart.svg")
    title = f"fourq-fpga, double_add: {found.cycles} cycles, lower bound {found.lower_bound}"
    assert {title, "port A", "port B", "multiplier", "on the critical path"} <= texts("chart.svg")


def test_a_png() -> None:
    assert "lower_bound" in cli("schedule", "gf2m", "ladder_step", "--out", "chart.png").stdout
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")


def test_words_that_last_many_cycles() -> None:
    found = eccsim.schedule("gfp", "ladder_step")
    assert found.unit == "words"
    assert found.lower_bound <= found.words < found.cycles
    assert found.cycles == eccsim.run("gfp").routines["ladder_step"].cycles


def test_an_image_is_charted_from_its_own_words() -> None:
    shortened_rom(double_add=40).write("rom")
    found = eccsim.schedule("fourq-fpga", "double_add", rom="rom", out="chart.svg")
    assert found.cycles == 40
    assert 0 < max(bar.end for row in found.rows for bar in row.bars) <= 40
    assert {"address_a", "write"} <= texts("chart.svg")


def test_bad_input() -> None:
    assert "double_add" in refusal("schedule", "fourq-fpga", "double_ad")
    assert ".svg or .png" in refusal("schedule", "fourq-fpga", "double_add", "--out", "a.jpg")
    assert "no/a.svg" in refusal("schedule", "gf2m", "ladder_step", "--out", "no/a.svg")
    eccsim.rom("gf2m").write("rom")
    assert "program.hex" in refusal("schedule", "fourq-fpga", "double_add", "--rom", "rom")
