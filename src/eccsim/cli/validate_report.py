"""The verdict of `validate`, for people."""

from itertools import takewhile

from eccsim.cli.output import heading, show, show_unbroken, table
from eccsim.formatting import number
from eccsim.validation.report import Mismatch, Validation


def show_validation(result: Validation) -> None:
    _show_signals(result)
    if result.mismatch:
        _show_mismatch(result.mismatch)
    if later := result.findings[1:]:
        rows = [(number(f.cycle), f.unit, f.signal, _shift(f) or "differs") for f in later]
        show(heading("Other signals, each at its first difference"))
        show(table(("cycle", "unit", "probe", "finding"), rows, right=["cycle"]), "")
    if result.passed:
        operations = _counted(result.operations, "operation")
        show_unbroken(f"PASSED at {result.level} level: {operations}, {result.compared:,} values")
    else:
        show_unbroken(f"FAILED at {result.level} level: {result.reason}")


def _show_signals(result: Validation) -> None:
    paths = (signal.trace_signal.lstrip("~").split(".")[:-1] for signal in result.signals)
    shared = takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))
    scope = "".join(f"{names[0]}." for names in shared)
    rows = [
        (
            signal.probe,
            signal.trace_signal.replace(scope, "", 1)
            + (f" (delay {signal.delay})" if signal.delay else ""),
            "input" if signal.compared is None else number(signal.compared),
        )
        for signal in result.signals
    ]
    show(table(("probe", f"signal {scope}*", "compared"), rows, right=["compared"]), "")
    show(f"clock: {result.clock}, {result.cycles:,} cycles", f"reset: {result.reset or 'none'}")
    show(f"not found or not mapped: {', '.join(result.not_found) or 'none'}", "")


def _show_mismatch(mismatch: Mismatch) -> None:
    lines = {
        "signal": f"{mismatch.signal} of {mismatch.unit}, in the trace {mismatch.trace_signal}",
        "expected": mismatch.expected,
        "actual": mismatch.actual,
        "timing": _shift(mismatch),
        "during": "no command: the model is idle"
        if mismatch.command is None
        else f"cycle {mismatch.operation_cycle:,} of {mismatch.command}, "
        f"in operation {mismatch.operation}",
        "routine": mismatch.routine
        and f"{mismatch.routine}, line {mismatch.routine_line} (pc {mismatch.pc})",
        "microcode": mismatch.microcode,
    }
    show(heading(f"First mismatch: cycle {mismatch.cycle:,}, at {mismatch.time}"))
    show_unbroken(*(f"  {label:10}{text}" for label, text in lines.items() if text), "")
    verdicts = ("not compared", "agrees")
    rows = [
        (number(s.cycle), s.time, number(s.pc), s.actual, verdicts[s.expected == s.actual])
        for s in mismatch.history
    ]
    columns = ("cycle", "time", "model's pc", "value", "")
    show(heading("The cycles before"), table(columns, rows, right=columns[:3]), "")


def _shift(finding: Mismatch) -> str | None:
    if finding.offset is None:
        return None
    direction = "late" if finding.offset > 0 else "early"
    return f"right, but {_counted(abs(finding.offset), 'cycle')} {direction}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
