"""Judges a simulated figure against the published one."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

from eccsim.reproduction.expression import Expression, NoValueError
from eccsim.reproduction.published import NOTE_FIELD, Figure, Kind

Status = Literal["match", "erratum", "open", "miss"]
STATUSES: tuple[Status, ...] = get_args(Status)

# Keeps a value that lies exactly on the tolerance from failing on a float's last bit.
_FLOAT_SLACK = 1e-12


@dataclass(frozen=True)
class Row:
    """`delta` and `tolerance` are fractions of `published`. A failed run leaves `value` None."""

    design: str
    table: str
    figure: str
    unit: str
    published: int | float
    value: int | float | None
    kind: Kind
    calibrated: bool
    delta: float | None
    tolerance: float
    status: Status
    note: str


@dataclass(frozen=True)
class Reproduction:
    rows: list[Row]

    @property
    def passed(self) -> bool:
        return all(row.status != "miss" for row in self.rows)

    @property
    def summary(self) -> dict[str, dict[Status, int]]:
        """Rows by status. Calibrated ones count apart, since their agreement proves less."""
        return {
            group: {
                status: sum(r.status == status and r.calibrated == calibrated for r in self.rows)
                for status in STATUSES
            }
            for group, calibrated in (("independent", False), ("calibrated", True))
        }

    def to_dict(self) -> dict[str, Any]:
        """The document that `reproduce --json` prints."""
        return {"rows": [asdict(row) for row in self.rows], "summary": self.summary}


def compare(design: str, figure: Figure, replies: Mapping[str, Mapping[str, Any]]) -> Row:
    scale = abs(figure.published)
    tolerance = figure.tolerance + (figure.rounded_to / 2 / scale if scale else 0)
    value = delta = None
    status: Status
    try:
        for name in sorted(figure.run_names):
            _require_verified(name, replies[name])
        note = NOTE_FIELD.sub(lambda field: _quote(field, replies), figure.note)
        value = Expression(figure.value).evaluate(replies)
    except NoValueError as error:
        status, note = "miss", str(error)
    else:
        difference = value - figure.published
        # No fraction describes a difference from a published zero.
        delta = difference / scale if scale else (None if difference else 0.0)
        if delta is not None and abs(delta) <= tolerance + _FLOAT_SLACK:
            status = "match"
        elif figure.erratum:
            status, note = "erratum", f"{figure.erratum} {note}".strip()
        else:
            status = "open" if figure.may_be_open else "miss"
    return Row(
        design=design,
        **figure.model_dump(include={"table", "figure", "unit", "published", "kind", "calibrated"}),
        value=value,
        delta=delta,
        tolerance=tolerance,
        status=status,
        note=note,
    )


def _quote(field: re.Match[str], replies: Mapping[str, Any]) -> str:
    return f"{Expression(field[1]).evaluate(replies):,.10g}"


def _require_verified(name: str, reply: Mapping[str, Any]) -> None:
    if reply.get("verified") is not True:
        reason = (reply.get("failure") or reply).get("reason") or "its result is wrong"
        raise NoValueError(f"the run '{name}' is not verified: {reason}")
