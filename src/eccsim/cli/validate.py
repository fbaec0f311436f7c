"""`eccsim validate`"""

from typing import Annotated

import typer

from eccsim.cli.options import AsJson, ConfigName, EnginePath, Settings
from eccsim.errors import InputError


def command(
    config: ConfigName,
    trace: Annotated[str, typer.Argument(metavar="TRACE", help="A VCD, FST or GHW waveform.")],
    signal_map: Annotated[
        str | None,
        typer.Option("--map", metavar="FILE", help="A signal map; else signals match by name."),
    ] = None,
    suggest_map: Annotated[bool, typer.Option("--suggest-map", hidden=True)] = False,
    level: Annotated[
        str, typer.Option("--level", metavar="LEVEL", help="cycle, order, values or result.")
    ] = "cycle",
    rom: Annotated[
        str | None, typer.Option("--rom", metavar="DIR", help="The image that the RTL ran.")
    ] = None,
    settings: Settings = None,
    as_json: AsJson = False,
    engine: EnginePath = None,
) -> None:
    """Check an RTL waveform against the model."""
    from eccsim.cli.output import progress_bar, show_json
    from eccsim.cli.validate_report import show_validation
    from eccsim.config import parse_settings
    from eccsim.validation.runner import validate

    if suggest_map:
        raise InputError(
            "--suggest-map is not available in this version; docs/validate.md shows a map"
        )
    overrides = parse_settings(settings or ())
    with progress_bar("validating") as progress:
        result = validate(
            config,
            trace,
            overrides,
            map=signal_map,
            level=level,
            rom=rom,
            engine=engine,
            progress=progress,
        )
    if as_json:
        show_json(result.to_dict())
    else:
        show_validation(result)
    if not result.passed:
        typer.echo(f"eccsim: {trace} does not pass: {result.reason}", err=True)
        raise typer.Exit(1)
