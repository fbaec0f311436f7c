"""The rows of a routine's chart: from its tasks, or from the fields of a ROM's words."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from eccsim.replies import Reply
from eccsim.scheduling.problem import Problem


class Bar(Reply):
    """Words [begin, end) of a row. `label` is a task's number, or a field's value."""

    begin: int
    end: int
    label: int
    critical: bool


class Row(Reply):
    name: str
    busy: int
    bars: list[Bar]


def _row(name: str, bars: list[Bar]) -> Row:
    return Row(name=name, busy=sum(bar.end - bar.begin for bar in bars), bars=bars)


def task_rows(problem: Problem) -> list[Row]:
    """A row for each unit of each resource."""
    critical = set(problem.critical_path)
    uses = sorted(
        (task.cycle + begin, task.cycle + end, resource, index)
        for index, task in enumerate(problem.tasks)
        for resource, begin, end in problem.forms(index)[task.form].uses
    )
    resources = problem.machine.resources
    lanes: list[list[list[Bar]]] = [[[] for _ in range(each.capacity)] for each in resources]
    for begin, end, resource, index in uses:
        lane = next(bars for bars in lanes[resource] if not bars or bars[-1].end <= begin)
        lane.append(Bar(begin=begin, end=end, label=index, critical=index in critical))
    return [
        _row(resource.name if len(units) == 1 else f"{resource.name} ({unit + 1})", bars)
        for resource, units in zip(resources, lanes, strict=True)
        for unit, bars in enumerate(units)
    ]


def field_rows(fields: Sequence[Mapping[str, Any]], words: Sequence[str]) -> list[Row]:
    """A row for each field, with a bar wherever it is not zero."""
    rows = []
    for field in fields:
        values = (int(word, 16) >> field["lsb"] & ((1 << field["bits"]) - 1) for word in words)
        bars, begin = [], 0
        for value, run in groupby(values):
            end = begin + len(list(run))
            if value:
                bars.append(Bar(begin=begin, end=end, label=value, critical=False))
            begin = end
        rows.append(_row(field["name"], bars))
    return rows
