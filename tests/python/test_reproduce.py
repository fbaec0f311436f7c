"""The papers' figures, and the machinery that judges them."""

import csv
import json
from pathlib import Path
from typing import Any

import pytest

import eccsim
from eccsim import locations
from eccsim.reproduction.compare import compare
from eccsim.reproduction.expression import Expression
from eccsim.reproduction.published import Figure
from shell import cli, cli_json, refusal, script, write

OWN_FIGURES = ("reproduce", "--experiments", "mine")


def publish(runs: str, *rows: str) -> None:
    start = '\n[[rows]]\ntable = "T"\nfigure = "[/f] a|b"\nkind = "simulated"\ntolerance = 0\n'
    write("mine/fourq-fpga/published.toml", f"[runs]\n{runs}" + "".join(start + r for r in rows))


def test_fourq_fpga_matches_its_paper() -> None:
    rows = eccsim.reproduce("fourq-fpga").rows
    assert [row for row in rows if row.status not in ("match", "open")] == []
    assert all("initialisation" in row.figure.lower() for row in rows if row.status == "open")

    table_1 = [row for row in rows if row.table == "Table 1"]
    assert [r.published for r in table_1 if "latency" in r.figure] == [
        6,
        20,
        2760,
        8,
        45,
        38,
        28,
        2817,
    ]
    assert [r.published for r in table_1 if "interval" in r.figure] == [2, 7, 4, 21, 31, 16]
    assert {r.published: r.tolerance for r in table_1 if r.tolerance} == {2817: 0.005}

    by_figure = {row.published: row for row in rows if row.table == "Table 3"}
    assert [by_figure[n].tolerance for n in (354, 2869, 29739, 31499)] == [0.05, 0.005, 0.05, 0.05]
    run = eccsim.run("fourq-fpga")
    assert by_figure[29739].value == run.latency_cycles
    assert by_figure[354].value == run.routines["double_add"].cycles
    with_cofactor = by_figure[31499].value
    assert with_cofactor == run.latency_cycles + by_figure[1760].value


def test_the_reports_hold_every_row() -> None:
    document = cli_json("reproduce", "fourq-fpga", "--out", "out")
    assert json.loads(Path("out/reproduce.json").read_text()) == document
    table = list(csv.DictReader(Path("out/reproduce.csv").read_text("utf-8").splitlines()))
    markdown = Path("out/reproduce.md").read_text("utf-8")
    for row, line in zip(document["rows"], table, strict=True):
        assert (line["figure"], float(line["value"])) == (row["figure"], row["value"])
        assert f"| {row['figure']}" in markdown
    calibrated = sum(row["calibrated"] for row in document["rows"])
    assert 0 < calibrated == sum(document["summary"]["calibrated"].values())


def test_a_miss_exits_1_and_is_still_reported() -> None:
    publish("a = {}", 'published = 63\nvalue = "a.routines.double_add.calls"')
    text = cli(*OWN_FIGURES, "--out", "out", status=1).stdout
    assert "[/f] a|b" in text
    assert "1 miss" in text
    assert r"| [/f] a\|b | 63 | 64 | +1.6% | exact | miss |" in Path("out/reproduce.md").read_text()


@pytest.mark.parametrize(
    "run",
    ['{ measure = "fp_mul", options = { interval = 3 } }', "{ set = { pipeline_depth = 0 } }"],
)
def test_a_run_that_is_not_verified_is_a_miss(run: str) -> None:
    publish(f"a = {run}", 'published = 3\nvalue = "a.interval"\nmay_be_open = true')
    (row,) = cli_json(*OWN_FIGURES, status=1)["rows"]
    assert (row["status"], row["value"]) == ("miss", None)
    assert "not verified" in row["note"]


def test_equal_runs_are_made_once() -> None:
    write("mine/fourq-fpga/short.toml", 'design = "fourq-fpga"\npipeline_depth = 3')
    runs = 'a = { set = { pipeline_depth = 3 } }\nb = { config = "short.toml" }\nc = { seed = 2 }'
    publish(runs, 'published = 3\nvalue = "a.latency_cycles / b.latency_cycles + 2 * c.checked"')
    engine = script("spy", f'tee "$(mktemp job.XXXXXX)" | "{locations.ENGINE}"')
    assert cli_json(*OWN_FIGURES, "--engine", engine)["rows"][0]["status"] == "match"
    jobs = [json.loads(path.read_text()) for path in Path().glob("job.*")]
    assert sum(job["command"] == "run" for job in jobs) == 2


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ('value = "cor.checked"', "did you mean 'core'"),
        ('value = "1"', "must come from a run"),
        ('value = "core.checked"\nrounded = 1', "rounded"),
    ],
)
def test_bad_published_data(row: str, complaint: str) -> None:
    publish("core = {}", f"published = 1\n{row}")
    message = refusal(*OWN_FIGURES)
    assert "published.toml" in message
    assert complaint in message


@pytest.mark.parametrize(
    ("value", "details", "status"),
    [
        (100, {}, "match"),
        (101, {}, "miss"),
        (105, {"tolerance": 0.05}, "match"),
        (94, {"tolerance": 0.05}, "miss"),
        (100.5, {"rounded_to": 1}, "match"),
        (100.6, {"rounded_to": 1}, "miss"),
        (100, {"may_be_open": True}, "match"),
        (101, {"may_be_open": True}, "open"),
        (101, {"erratum": "It contradicts itself."}, "erratum"),
        (None, {"erratum": "It contradicts itself."}, "miss"),
        (0, {"published": 0}, "match"),
        (1, {"published": 0, "tolerance": 0.5}, "miss"),
    ],
)
def test_status(value: float | None, details: dict[str, Any], status: str) -> None:
    base = {"table": "T", "figure": "f", "kind": "simulated", "published": 100, "tolerance": 0}
    figure = Figure(value="a.n", **base | details)
    assert compare("d", figure, {"a": {"verified": True, "n": value}}).status == status
    assert compare("d", figure, {"a": {"verified": False, "n": value}}).status == "miss"


@pytest.mark.parametrize("text", ["abs(a.n)", "a.n ** 2", "a['n']", "a.n +", "a.n if a else 1"])
def test_an_expression_is_only_arithmetic(text: str) -> None:
    with pytest.raises(ValueError, match=r"expression|only"):
        Expression(text)
