"""The rows of `reproduce` as a table for a paper: published figures beside ours."""

from dataclasses import fields
from typing import Any

from eccsim.errors import InputError
from eccsim.reproduction import compare
from eccsim.reproduction.report import cells
from eccsim.results.columns import Row, varying
from eccsim.results.rows import Rows

HEADINGS = {
    "figure": "Figure",
    "published": "Published",
    "value": "eccsim",
    "delta": "Difference",
    "tolerance": "Tolerance",
    "status": "Status",
}
"""In the order of `cells`."""
_FIELDS = [field.name for field in fields(compare.Row)]
_NEEDED = ("figure", "published", "tolerance", "status")


def checked(row: Row, place: str) -> dict[str, Any]:
    for name in _NEEDED:
        if row.get(name) is None:
            raise InputError(f"{place}: {name} is missing; `reproduce --out` writes the file again")
    return {name: row.get(name) for name in _FIELDS}


def usual_columns(rows: Rows) -> list[str]:
    return [*varying(rows, ("design", "table")), *HEADINGS]


def texts(row: Row) -> dict[str, str]:
    """The cells as `reproduce` prints them."""
    values: dict[str, Any] = {**row, "unit": row["unit"] or ""}
    return dict(zip(HEADINGS, cells(compare.Row(**values)), strict=True))
