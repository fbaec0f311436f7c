"""Compares one signal with its probe, cycle by cycle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from eccsim.validation.bits import Value
from eccsim.validation.commands import Difference
from eccsim.validation.model import Replay, Stretch
from eccsim.validation.sources import overlap, shifted
from eccsim.validation.trace import Instance, Tap, Trace, chunks

LARGEST_OFFSET = 32


@dataclass
class Comparison:
    trace: Trace
    replay: Replay
    instance: Instance
    tap: Tap
    stretches: Sequence[Stretch]
    out_of_reset: range
    compared: int = 0

    def first_difference(self) -> Difference | None:
        for stretch in self.stretches:
            for cycles, expected, actual in self._pairs(stretch, stretch.cycles):
                if expected == actual:
                    self.compared += len(cycles)
                    continue
                for cycle, wanted, seen in zip(cycles, expected, actual, strict=True):
                    if isinstance(seen, str) and self._may_be_unknown(stretch):
                        continue
                    self.compared += 1
                    if seen != wanted:
                        offset = self._offset(cycle)
                        return Difference(self.instance, self.tap, cycle, wanted, seen, offset)
        return None

    def _may_be_unknown(self, stretch: Stretch) -> bool:
        """An idle bus may float. So may a control bit, but only before the first command."""
        return stretch.command is None and (self.tap.probe.bits > 1 or not stretch.after_command)

    def _pairs(
        self, stretch: Stretch, cycles: range, offset: int = 0
    ) -> Iterator[tuple[Sequence[int], list[int], list[Value]]]:
        readable = shifted(self.out_of_reset, -self.tap.delay - offset)
        for part in chunks(overlap(overlap(stretch.cycles, cycles), readable)):
            valid, expected = self.replay.expected(self.tap.probe, stretch, part)
            at = [cycle + offset for cycle in valid] if offset else valid
            yield valid, expected, self.trace.read(self.tap, at)

    def _offset(self, cycle: int) -> int | None:
        """The cycles by which the signal is late, if that is all that is wrong with it."""
        if self._agrees(self.out_of_reset, 0):
            return None
        near = range(cycle - 2 * LARGEST_OFFSET, cycle + 2 * LARGEST_OFFSET)
        for distance in range(1, LARGEST_OFFSET + 1):
            for offset in (distance, -distance):
                if self._agrees(near, offset) and self._agrees(self.out_of_reset, offset):
                    return offset
        return None

    def _agrees(self, cycles: range, offset: int) -> bool:
        """During commands, and in at least one cycle."""
        seen = False
        for stretch in self.stretches:
            if stretch.command is None:
                continue
            for valid, expected, actual in self._pairs(stretch, cycles, offset):
                if expected != actual:
                    return False
                seen = seen or bool(valid)
        return seen
