"""Reads a paper's figures, and how to simulate each, from experiments/DESIGN/published.toml."""

import re
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from eccsim.errors import InputError, suggest
from eccsim.reading import read_toml
from eccsim.replies import first_problem
from eccsim.reproduction.expression import Expression

FILE_NAME = "published.toml"
NOTE_FIELD = re.compile(r"\{([^{}]+)\}")

Kind = Literal["simulated", "derived", "modelled"]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Run(_Table):
    """One job for the engine: scalar multiplications, or with `measure` a named operation."""

    config: str | None = None
    set: dict[str, Any] = {}
    measure: str | None = None
    options: dict[str, Any] | None = None
    scalar: str | None = None
    x: str | None = None
    y: str | None = None
    seed: int | None = None
    ops: int | None = None


class Figure(_Table):
    table: str
    figure: str
    unit: str = ""
    published: int | float
    value: str
    tolerance: float = Field(ge=0)
    rounded_to: float = Field(default=0, ge=0)
    kind: Kind
    calibrated: bool = False
    may_be_open: bool = False
    erratum: str = ""
    note: str = ""

    @property
    def run_names(self) -> set[str]:
        texts = [self.value, *NOTE_FIELD.findall(self.note)]
        return {name for text in texts for name in Expression(text).names}


class Paper(_Table):
    runs: dict[str, Run]
    rows: list[Figure] = Field(min_length=1)

    @model_validator(mode="after")
    def _rows_come_from_runs(self) -> Self:
        for row in self.rows:
            if not Expression(row.value).names:
                raise ValueError(f"the value of '{row.figure}' must come from a run")
            for name in row.run_names - self.runs.keys():
                raise ValueError(f"unknown run '{name}'; {suggest(name, self.runs)}")
        return self


def read_paper(folder: Path) -> Paper:
    path = folder / FILE_NAME
    try:
        return Paper.model_validate(read_toml(path))
    except ValidationError as error:
        raise InputError(f"{path}: {first_problem(error)}") from error
