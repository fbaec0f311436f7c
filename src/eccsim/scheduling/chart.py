"""Draws a routine's pipeline chart. A long one is wrapped, like lines of text."""

from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from eccsim.writing import staged

if TYPE_CHECKING:
    from eccsim.scheduling.routine import Schedule

STRIP_WORDS, MOST_STRIPS = 90, 24
# In inches.
LEFT, WIDTH, RIGHT, TOP, ROW, GAP, DIGIT = 1.5, 12.0, 0.3, 0.8, 0.22, 0.45, 0.058
ORDINARY, CRITICAL = "0.85", "0.2"


def draw(schedule: "Schedule", path: Path) -> None:
    total = max([schedule.words, *(bar.end for row in schedule.rows for bar in row.bars)])
    strips = min(MOST_STRIPS, ceil(total / STRIP_WORDS))
    span = ceil(total / strips)
    strip = ROW * len(schedule.rows)
    width, height = LEFT + WIDTH + RIGHT, TOP + strips * (strip + GAP) + 0.15
    with rc_context({"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "eccsim"}):
        figure = Figure(figsize=(width, height))
        for index in range(strips):
            bottom = height - TOP - strip - index * (strip + GAP)
            axes = figure.add_axes((LEFT / width, bottom / height, WIDTH / width, strip / height))
            _draw_strip(axes, schedule, index * span, (index + 1) * span)
        axes.set_xlabel(schedule.unit)
        figure.text(LEFT / width, 1 - 0.3 / height, _title(schedule), size=12, parse_math=False)
        _draw_legend(figure.axes[0], schedule, total)
        kind = path.suffix.lower()[1:]
        with staged(path) as draft:
            figure.savefig(draft, format=kind, dpi=130, metadata={"Date": None})


def _title(schedule: "Schedule") -> str:
    return (
        f"{schedule.design}, {schedule.routine}: {schedule.words:,} {schedule.unit}, "
        f"lower bound {schedule.lower_bound:,}"
    )


def _draw_strip(axes: Axes, schedule: "Schedule", first: int, last: int) -> None:
    for height, row in enumerate(schedule.rows):
        bars = [bar for bar in row.bars if bar.begin < last and bar.end > first]
        axes.broken_barh(
            [(bar.begin, bar.end - bar.begin) for bar in bars],
            (height - 0.42, 0.84),
            facecolors=[CRITICAL if bar.critical else ORDINARY for bar in bars],
            edgecolor="0.5",
            linewidth=0.4,
        )
        for bar in bars:
            begin, end = max(first, bar.begin), min(last, bar.end)
            room = WIDTH * (end - begin) / (last - first)
            if room >= 2 * DIGIT:
                axes.text(
                    (begin + end) / 2,
                    height,
                    str(bar.label),
                    ha="center",
                    va="center",
                    size=6,
                    color="white" if bar.critical else "black",
                    rotation=0 if room >= DIGIT * len(str(bar.label)) else 90,
                )
    for words, style in ((schedule.lower_bound, "--"), (schedule.words, "-")):
        if first < words <= last:
            axes.axvline(words, color="black", linestyle=style, linewidth=1.4, clip_on=False)
    axes.set_xlim(first, last)
    axes.set_ylim(len(schedule.rows) - 0.5, -0.5)
    axes.set_yticks(range(len(schedule.rows)), [row.name for row in schedule.rows])
    axes.xaxis.set_major_locator(MaxNLocator(20, integer=True, steps=[1, 2, 5, 10]))
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right"]].set_visible(False)


def _draw_legend(axes: Axes, schedule: "Schedule", total: int) -> None:
    keys = {"a field's value, where it is not zero": ORDINARY}
    if schedule.tasks is not None:
        keys = {"an instruction, by its number": ORDINARY, "on the critical path": CRITICAL}
    end = "next iteration starts" if total > schedule.words else "end"
    lines = {"lower bound": "--", end: "-"}
    axes.legend(
        handles=[
            *(Patch(facecolor=grey, edgecolor="0.5", label=text) for text, grey in keys.items()),
            *(axes.plot([], [], "k" + style, label=text)[0] for text, style in lines.items()),
        ],
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=4,
        frameon=False,
        borderpad=0,
    )
