"""The program behind experiments/benchmark."""

from typing import Annotated

import typer

from eccsim.cli.options import EnginePath, Settings
from eccsim.cli.output import show, table
from eccsim.cli.program import new_app, run_program
from eccsim.config import parse_settings
from eccsim.engine import Engine
from eccsim.simulation import run

COLUMNS = ("config", "operations", "cycles", "seconds", "million cycles/s")

app = new_app()


@app.command()
def command(
    configs: Annotated[
        list[str] | None, typer.Argument(metavar="[CONFIG]...", help="All designs if omitted.")
    ] = None,
    ops: Annotated[int, typer.Option(min=1, help="Operations in a run.")] = 1000,
    repeats: Annotated[int, typer.Option(min=1, help="Runs, of which the fastest counts.")] = 3,
    settings: Settings = None,
    engine: EnginePath = None,
) -> None:
    """Print simulated_cycles over simulation_seconds."""
    overrides = parse_settings(settings or ())
    rows = []
    for config in configs or Engine(engine).designs:
        results = [
            run(config, overrides, ops=ops, check="first", engine=engine) for _ in range(repeats)
        ]
        if not all(result.verified for result in results):
            typer.echo(f"eccsim: {config} computes a wrong point", err=True)
            raise typer.Exit(1)
        cycles = results[0].simulated_cycles
        seconds = min(result.simulation_seconds for result in results)
        speed = cycles / seconds / 1e6
        rows.append((config, f"{ops:,}", f"{cycles:,}", f"{seconds:.3f}", f"{speed:.1f}"))
    show(table(COLUMNS, rows, right=COLUMNS[1:]))


if __name__ == "__main__":
    run_program(app, "experiments/benchmark")
