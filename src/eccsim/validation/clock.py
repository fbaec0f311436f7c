"""The times at which a waveform is sampled: one for each cycle."""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from eccsim.errors import InputError
from eccsim.validation.bits import UNKNOWN, Value
from eccsim.validation.signal_map import Sampling
from eccsim.validation.waveform import Waveform, Wire

MOST_SAMPLES = 1_000_000_000


@dataclass(frozen=True)
class Clock:
    waveform: Waveform
    name: str
    samples: Sequence[int]
    """Each cycle sees the changes up to and including its time here."""
    lead: int
    """The ticks from a sample to the time that is reported for it."""

    @classmethod
    def of_wire(cls, waveform: Waveform, wire: Wire) -> "Clock":
        edges = waveform.edges(wire, 1)
        if not edges:
            raise InputError(f"{waveform.path}: the clock {wire} has no active edge")
        return cls(waveform, str(wire), array("q", (time - 1 for time in edges)), 1)

    @classmethod
    def of_period(cls, waveform: Waveform, sampling: Sampling) -> "Clock":
        period, first = waveform.ticks(sampling.period), waveform.ticks(sampling.first)
        if period < 1:
            raise InputError("the period must be above zero")
        # A value that is set between two samples shows in the second.
        samples = range(first, waveform.last_change() + period, period)
        if not 0 < (samples.stop - first) // period <= MOST_SAMPLES:
            raise InputError(
                f"{waveform.path} ends at {waveform.time_text(waveform.last_change())}, which "
                f"gives {'too many' if samples else 'no'} samples; check the period and the first"
            )
        return cls(waveform, f"a sample every {waveform.time_text(period)}", samples, 0)

    def time(self, cycle: int) -> str:
        nearest = min(max(cycle, 0), len(self.samples) - 1)
        return self.waveform.time_text(self.samples[nearest] + self.lead)

    def read(self, wire: Wire, cycles: Sequence[int]) -> list[Value]:
        """`cycles` ascend. Outside the trace, a wire is unknown."""
        samples = self.samples
        if cycles and (cycles[0] < 0 or cycles[-1] >= len(samples)):
            first, stop = bisect_left(cycles, 0), bisect_left(cycles, len(samples))
            unknown: list[Value] = [UNKNOWN * wire.bits]
            inside = self.read(wire, cycles[first:stop])
            return unknown * first + inside + unknown * (len(cycles) - stop)
        if isinstance(cycles, range):
            return self.waveform.values(wire, samples[cycles.start : cycles.stop])
        return self.waveform.values(wire, [samples[cycle] for cycle in cycles])

    def changes(self, wire: Wire) -> list[int]:
        """The cycles that may differ from the one before, the trace's ends included."""
        samples = self.samples
        seen = (bisect_left(samples, time) for time in self.waveform.change_times(wire))
        return list(dict.fromkeys([0, *seen, len(samples)]))
