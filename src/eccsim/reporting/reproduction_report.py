"""The page of `reproduce --out`."""

from collections.abc import Mapping
from typing import Any

from eccsim.plotting.deviations import draw_deviations
from eccsim.plotting.style import rendered
from eccsim.replies import DesignList
from eccsim.reporting.page import render, svg_address
from eccsim.reproduction import report
from eccsim.reproduction.compare import Reproduction, Row
from eccsim.results.columns import figure_cells
from eccsim.sweeping.answers import run_command


def page(
    reproduction: Reproduction,
    replies: Mapping[tuple[str, str], Mapping[str, Any]],
    listing: DesignList,
) -> str:
    """`replies` are the engine's, by design and name of the run."""
    designs: dict[str, list[Row]] = {}
    for row in reproduction.rows:
        designs.setdefault(row.design, []).append(row)
    papers = {design.name: design.paper for design in listing.designs}
    plots = [
        (f"{name}: {papers[name]}", svg_address(rendered(draw_deviations(rows), "svg")))
        for name, rows in designs.items()
    ]
    runs = [
        (design, name, figure_cells(reply), run_command({"design": design, **reply["config"]}))
        for (design, name), reply in replies.items()
        if "routines" in reply
    ]
    return "".join(
        render(
            "reproduction.html",
            report=report,
            summary=report.summary_lines(reproduction),
            designs=designs,
            plots=plots,
            runs=runs,
            listing=listing.to_dict(),
        )
    )
