"""Runs a trace's commands on the model, and gives what each probe should then show."""

import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import Any, cast

from eccsim.config import Config
from eccsim.errors import EngineError, InputError
from eccsim.replies import Description, Probe
from eccsim.rom_image import RomImage
from eccsim.validation.commands import START, Command
from eccsim.validation.operations import DONE, Step, arrivals
from eccsim.validation.signal_map import SignalMap
from eccsim.validation.sources import shifted
from eccsim.validation.trace import CORE, Trace
from eccsim.validation.waveform import Waveform

PC = "pc"
RESTING_CYCLE = 1
"""A replay begins with idle cycles, and the first edge samples no cycle at all."""


@dataclass(frozen=True)
class Stretch:
    """Cycles of the trace that the model spends on one command, or idle."""

    cycles: range
    model_cycle: int
    """Of the replay: where the stretch begins, or if idle, the one that it shows throughout."""
    command: Command | None = None
    after_command: bool = True


class Replay:
    """The model's own trace of some commands on one core, of which only the last may multiply."""

    def __init__(
        self, trace: Trace, commands: Sequence[Command], routines: Mapping[str, Mapping[str, int]]
    ) -> None:
        self._trace, self.core, self.routines = trace, trace.units[CORE][0], routines
        starts, ends = (arrivals(self.core.taps[n].source, trace.cycles) for n in (START, DONE))
        self._runs = {
            command.cycle: range(start + 1, end + 1)
            for command, start, end in zip(commands, starts, ends, strict=True)
        }

    def done_cycle(self, command: Command) -> int:
        """The trace's cycle in which the command should be done."""
        return command.cycle + len(self._runs[command.cycle])

    def step(self, command: Command) -> Step:
        """The command in the replay's own cycles."""
        run = self._runs[command.cycle]
        return Step(replace(command, cycle=run.start - 1), run[-1], run)

    def pcs(self, cycles: Sequence[int]) -> list[int | None]:
        """In the replay's own cycles."""
        tap = self.core.taps.get(PC)
        return cast("list[int | None]", tap.source.at(cycles)) if tap else [None] * len(cycles)

    def stretches(self, commands: Sequence[Command], cycles: range) -> list[Stretch]:
        """Lays the commands out as the trace started them, with idle cycles between."""
        bounds = [*(command.cycle + 1 for command in commands), cycles.stop]
        result = [Stretch(range(cycles.start, bounds[0]), RESTING_CYCLE, after_command=False)]
        for command, stop in zip(commands, bounds[1:], strict=True):
            run, idle = self._runs[command.cycle], min(self.done_cycle(command) + 1, stop)
            result.append(Stretch(range(command.cycle + 1, idle), run.start, command))
            result.append(Stretch(range(idle, stop), run.stop))
        return [stretch for stretch in result if stretch.cycles]

    def expected(
        self, probe: Probe, stretch: Stretch, cycles: range
    ) -> tuple[Sequence[int], list[int]]:
        """Those of the stretch's `cycles` in which the probe matters, and its value in each."""
        taps = self._trace.units[probe.unit][0].taps

        def read(name: str, when: Sequence[int]) -> list[int]:
            if stretch.command is None:
                values = self._trace.read(taps[name], [stretch.model_cycle]) * len(when)
            else:
                lag = stretch.model_cycle - stretch.cycles.start
                at = shifted(when, lag) if isinstance(when, range) else [c + lag for c in when]
                values = self._trace.read(taps[name], at)
            return cast("list[int]", values)

        valid = (
            list(compress(cycles, read(probe.valid_when, cycles))) if probe.valid_when else cycles
        )
        return valid, read(probe.name, valid)


@dataclass(frozen=True)
class Model:
    machine: Config
    design: Description
    rom: RomImage

    def replay(self, commands: Sequence[Command]) -> Replay:
        with tempfile.TemporaryDirectory(prefix="eccsim-") as folder:
            path = Path(folder) / "model.vcd"
            reply = self.machine.ask(
                "replay",
                commands=[_entry(command.inputs) for command in commands],
                rom={"manifest": self.rom.manifest, "words": self.rom.words},
                trace=str(path),
            )
            # The reader takes in all of a VCD with its first signal, so the file may then go.
            with _own_fault():
                trace = Trace(Waveform(path), self.design.probes, SignalMap())
                return Replay(trace, commands, reply.get("routines", {}))

    def routine(self, pc: int | None) -> tuple[str | None, int | None]:
        """Its name, and the line in it."""
        for routine in self.rom.manifest["routines"] if pc is not None else ():
            line = pc - routine["address"]
            if 0 <= line < routine["length"]:
                return routine["name"], int(line)
        return None, None

    def place(self, pc: int | None) -> dict[str, Any]:
        """The fields of a finding that say what the model is running."""
        routine, line = self.routine(pc)
        microcode = None
        if pc is not None and routine:
            # A ROM that may have been edited has no listing.
            listed = re.search(rf"^ *{pc}  (.*)$", self.rom.listing, re.MULTILINE)
            microcode = listed[1] if listed else self.rom.words[pc]
        return {PC: pc, "routine": routine, "routine_line": line, "microcode": microcode}


def _entry(inputs: Mapping[str, int]) -> dict[str, int | str]:
    return {name: value if name == "command" else hex(value) for name, value in inputs.items()}


@contextmanager
def _own_fault() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise EngineError(f"cannot read the model's own trace: {error}") from error
