"""A reproduction as text: the cells of its tables, and its CSV, Markdown and JSON files."""

import csv
import io
import json
import re
from collections.abc import Iterable
from dataclasses import astuple, fields

from eccsim.formatting import number
from eccsim.reproduction.compare import Reproduction, Row

COLUMNS = ("figure", "published", "eccsim", "delta", "within", "status")
CALIBRATED_LEGEND = "* calibrated: part of the machine or model was inferred from this very figure"


def tables(reproduction: Reproduction) -> dict[str, list[Row]]:
    """The rows under the title of the paper's table that they belong to."""
    grouped: dict[str, list[Row]] = {}
    for row in reproduction.rows:
        grouped.setdefault(f"{row.design}, {row.table}", []).append(row)
    return grouped


def cells(row: Row) -> tuple[str, ...]:
    """The row's text under COLUMNS."""
    return (
        row.figure + (f" ({row.unit})" if row.unit not in ("", "cycles") else ""),
        f"{row.published:,.10g}" if row.published % 1 == 0 else _as_printed(row.published),
        number(row.value),
        "-" if row.delta is None else _percent(row.delta, "+") if row.delta else "0",
        _percent(row.tolerance) if row.tolerance else "exact",
        row.status + ("*" if row.calibrated else ""),
    )


def summary_lines(reproduction: Reproduction) -> list[str]:
    return [
        f"{group.capitalize()} rows: "
        + ", ".join(f"{n} {status}" for status, n in counts.items() if n or status == "miss")
        for group, counts in reproduction.summary.items()
        if any(counts.values())
    ]


def report_files(reproduction: Reproduction) -> dict[str, str]:
    return {
        "reproduce.csv": _csv(reproduction),
        "reproduce.md": _markdown(reproduction),
        "reproduce.json": json.dumps(reproduction.to_dict(), indent=2) + "\n",
    }


def _as_printed(published: float) -> str:
    """Like a simulated value, unless that would drop one of the paper's digits."""
    text = number(published)
    return text if float(text.replace(",", "")) == published else f"{published:,}"


def _percent(fraction: float, sign: str = "") -> str:
    return f"{fraction:{sign}.{2 if abs(fraction) < 0.001 else 1}%}"


def _csv(reproduction: Reproduction) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(field.name for field in fields(Row))
    for row in reproduction.rows:
        writer.writerow(json.dumps(cell) if type(cell) is bool else cell for cell in astuple(row))
    return text.getvalue()


def _markdown(reproduction: Reproduction) -> str:
    lines = ["# Published and simulated figures", ""]
    lines += [f"- {line}" for line in summary_lines(reproduction)]
    lines += ["", f"Figures without a unit are cycles. \\{CALIBRATED_LEGEND}."]
    for title, rows in tables(reproduction).items():
        lines += ["", f"## {title}", "", _markdown_row([*COLUMNS, "kind", "note"])]
        lines.append("|---|--:|--:|--:|--:|---|---|---|")
        lines += [_markdown_row([*cells(row), row.kind, row.note]) for row in rows]
    return "\n".join(lines) + "\n"


def _markdown_row(texts: Iterable[str]) -> str:
    escaped = (re.sub(r"[\\|*<`]", r"\\\g<0>", " ".join(text.split())) for text in texts)
    return f"| {' | '.join(escaped)} |"
