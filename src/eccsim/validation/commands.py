"""Reads from a trace the commands that its cores were given."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from eccsim.errors import InputError
from eccsim.replies import Description
from eccsim.validation.trace import CORE, Instance, Tap, Trace, chunks, overlap, shifted
from eccsim.validation.waveform import Value

START, COMMAND, SCALAR = "start", "command", "scalar"


@dataclass(frozen=True)
class Command:
    cycle: int
    multiplies: bool
    inputs: Mapping[str, int]
    """Its bits and operands, as far as the trace has them."""


@dataclass(frozen=True)
class Difference:
    """A value in the trace that the model would not have."""

    instance: Instance
    tap: Tap
    cycle: int
    expected: int | str
    actual: Value
    offset: int | None = None


def input_names(design: Description) -> list[str]:
    """The probes that drive the model, and so are not compared with it."""
    return [START, COMMAND, *(operand.name for operand in design.operands)]


def require_inputs(trace: Trace) -> None:
    for core in trace.units[CORE] or [Instance(CORE, 0, {})]:
        for name in (START, SCALAR):
            if name not in core.taps:
                raise InputError(
                    f"{trace.waveform.path}: no signal stands for the probe '{name}', which the "
                    f"model needs; {trace.names.nearest(name)}. "
                    f'Name it under [signals] in a --map file, as {name} = "tb.name"'
                )


class CommandReader:
    """One core's commands in one run of cycles between resets, up to the first impossible one."""

    def __init__(self, design: Description, trace: Trace, core: Instance, cycles: range) -> None:
        self._design, self._trace, self._core, self._cycles = design, trace, core, cycles
        self.commands: list[Command] = []
        self.fault: Difference | None = None
        for cycle, level in self._starts():
            if level != 1 and not self.commands:
                continue
            held = bool(self.commands) and self.commands[-1].cycle == cycle - 1
            if level != 1 or held:
                self.fault = Difference(core, core.taps[START], cycle, 0, level)
            else:
                self._take(cycle)
            if self.fault:
                break

    def _starts(self) -> Iterator[tuple[int, Value]]:
        tap = self._core.taps[START]
        for part in chunks(overlap(self._cycles, shifted(self._cycles, -tap.delay))):
            levels = self._trace.read(tap, part)
            yield from ((c, level) for c, level in zip(part, levels, strict=True) if level != 0)

    def _take(self, cycle: int) -> None:
        inputs: dict[str, int] = {}
        multiplies = True
        for name, allowed in self._allowed_bits().items():
            if not (tap := self._core.taps.get(name)):
                continue
            if cycle + tap.delay not in self._trace.cycles:
                expected: int | str = "a value within the trace"
                self.fault = Difference(self._core, tap, cycle, expected, "x")
                return
            (value,) = self._trace.read(tap, [cycle])
            if name == SCALAR and not multiplies:
                continue
            if isinstance(value, str):
                expected = "a known value"
            elif name == COMMAND and not value & allowed:
                expected = "a command"
            elif value & ~allowed:
                expected = value & allowed
            else:
                inputs[name] = value
                if name == COMMAND:
                    multiplies = bool(value & self._design.commands["multiply"])
                continue
            self.fault = Difference(self._core, tap, cycle, expected, value)
            return
        self.commands.append(Command(cycle, multiplies, inputs))

    def _allowed_bits(self) -> dict[str, int]:
        return {COMMAND: sum(self._design.commands.values())} | {
            operand.name: (1 << operand.bits) - 1 & ~int(operand.padding, 16)
            for operand in self._design.operands
        }
