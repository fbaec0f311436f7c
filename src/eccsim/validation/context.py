"""Puts a difference in its place: the time, the command, the microcode and the cycles before."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from eccsim.replies import Probe
from eccsim.validation.commands import COMMAND, Command, Difference, input_names
from eccsim.validation.model import Model, Replay, Stretch
from eccsim.validation.report import Mismatch, Sample, value_text
from eccsim.validation.trace import CORE, Trace

HISTORY = 5
PC = "pc"


@dataclass(frozen=True)
class Context:
    model: Model
    trace: Trace
    replay: Replay
    stretches: Sequence[Stretch]
    """Of the instance that differs."""
    operations: Mapping[int, int]
    """The number of the operation that each command belongs to, by the command's cycle."""

    def mismatch(self, difference: Difference) -> Mismatch:
        cycle, tap, expected = difference.cycle, difference.tap, difference.expected
        stretch = self._stretch(cycle)
        command = stretch and stretch.command
        pc = self._pc(cycle)
        routine, line = self._routine(pc)
        readable = (c for c in range(cycle - HISTORY, cycle) if c + tap.delay in self.trace.cycles)
        return Mismatch(
            cycle=cycle,
            time=self.trace.time(cycle),
            signal=tap.probe.name,
            expected=expected if isinstance(expected, str) else hex(expected),
            actual=value_text(difference.actual),
            trace_signal=str(tap.wire),
            unit=difference.instance.name,
            offset=difference.offset,
            operation=self.operations[command.cycle] if command else None,
            operation_cycle=cycle - command.cycle if command else None,
            command=self._command_name(command) if command else None,
            pc=pc,
            routine=routine,
            routine_line=line,
            microcode=self._microcode(pc) if pc is not None and routine else None,
            history=[self._sample(difference, before) for before in readable if before >= 0],
        )

    def _sample(self, difference: Difference, cycle: int) -> Sample:
        probe = difference.tap.probe
        is_input = probe.name in input_names(self.model.design)
        expected = None if is_input else self._expected(probe, cycle)
        return Sample(
            cycle=cycle,
            time=self.trace.time(cycle),
            pc=self._pc(cycle),
            expected=None if expected is None else hex(expected),
            actual=value_text(self.trace.read(difference.tap, [cycle])[0]),
        )

    def _stretch(self, cycle: int) -> Stretch | None:
        return next((stretch for stretch in self.stretches if cycle in stretch.cycles), None)

    def _expected(self, probe: Probe, cycle: int) -> int | None:
        stretch = self._stretch(cycle)
        values = self.replay.expected(probe, stretch, range(cycle, cycle + 1))[1] if stretch else []
        return values[0] if values else None

    def _pc(self, cycle: int) -> int | None:
        probes = (p for p in self.model.design.probes if (p.unit, p.name) == (CORE, PC))
        return next((self._expected(probe, cycle) for probe in probes), None)

    def _command_name(self, command: Command) -> str:
        known = self.model.design.commands
        bits = command.inputs.get(COMMAND, known["multiply"])
        return "+".join(name for name, bit in known.items() if bits & bit)

    def _routine(self, pc: int | None) -> tuple[str | None, int | None]:
        for routine in self.model.rom.manifest["routines"] if pc is not None else ():
            line = pc - routine["address"]
            if 0 <= line < routine["length"]:
                return routine["name"], int(line)
        return None, None

    def _microcode(self, pc: int) -> str:
        """The listing's line, or just the word of a ROM that may have been edited."""
        rom = self.model.rom
        line = re.search(rf"^ *{pc}  (.*)$", rom.listing, re.MULTILINE)
        return line[1] if line else rom.words[pc]
