"""`eccsim reproduce`"""

from typing import TYPE_CHECKING, Annotated

import typer

from eccsim.cli.options import AsJson, EnginePath

if TYPE_CHECKING:
    from eccsim.reproduction.compare import Reproduction

STATUS_STYLES = {"match": "green", "erratum": "cyan", "open": "yellow", "miss": "bold red"}


def command(
    designs: Annotated[
        list[str] | None, typer.Argument(metavar="[DESIGN]...", help="All designs if omitted.")
    ] = None,
    out: Annotated[
        str | None, typer.Option("--out", metavar="DIR", help="Also write report.html and tables.")
    ] = None,
    experiments: Annotated[
        str | None,
        typer.Option("--experiments", metavar="DIR", help="Your own DESIGN/published.toml files."),
    ] = None,
    as_json: AsJson = False,
    engine: EnginePath = None,
) -> None:
    """Print the papers' figures beside simulated ones."""
    from eccsim.cli.output import progress_bar, show_json
    from eccsim.reproduction.runner import reproduce

    with progress_bar("simulating") as progress:
        reproduction = reproduce(
            *designs or (), out=out, experiments=experiments, engine=engine, progress=progress
        )
    if as_json:
        show_json(reproduction.to_dict())
    else:
        _show_tables(reproduction)
    if out is not None:
        typer.echo(f"eccsim: wrote the reports to {out}", err=True)
    if not reproduction.passed:
        raise typer.Exit(1)


def _show_tables(reproduction: "Reproduction") -> None:
    from rich.text import Text

    from eccsim.cli.output import heading, show, table
    from eccsim.reproduction import report

    for title, rows in report.tables(reproduction).items():
        lines: list[list[str | Text]] = []
        for row in rows:
            *figures, status = report.cells(row)
            lines.append([*figures, Text(status, style=STATUS_STYLES[row.status])])
        notes = [
            f"{r.figure} ({r.status}): {r.note}" for r in rows if r.status != "match" and r.note
        ]
        show(heading(title), table(report.COLUMNS, lines, right=report.COLUMNS[1:-1]), "")
        if notes:
            show(*notes, "")
    show("Figures without a unit are cycles.")
    if any(row.calibrated for row in reproduction.rows):
        show(report.CALIBRATED_LEGEND)
    show(*map(heading, report.summary_lines(reproduction)))
