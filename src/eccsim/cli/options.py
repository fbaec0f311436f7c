"""Arguments and options that several commands share."""

from typing import Annotated

import typer

ConfigName = Annotated[
    str, typer.Argument(metavar="CONFIG", help="A TOML file, or a preset from `eccsim list`.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override a config key; may be repeated."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
EnginePath = Annotated[
    str | None, typer.Option("--engine", metavar="PATH", help="An outside design's engine.")
]


def whole_number(text: str | int) -> int:
    """Typer's parser for a number in decimal or 0x hexadecimal."""
    text = str(text)
    try:
        return int(text, 16 if text.lower().startswith("0x") else 10)
    except ValueError:
        raise typer.BadParameter(f"'{text}' is not a decimal or 0x hexadecimal integer") from None


Ops = Annotated[
    int | None,
    typer.Option("--ops", metavar="N", help="Operations to run (1).", parser=whole_number),
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", metavar="S", help="Seed of all that is drawn (1).", parser=whole_number),
]
RandomPoints = Annotated[
    bool, typer.Option("--random-points", help="Draw a point for each operation.")
]
