"""A waveform seen through a design's probes, one value a clock cycle."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, groupby, takewhile

from eccsim.errors import InputError
from eccsim.replies import Probe
from eccsim.validation.names import Names
from eccsim.validation.signal_map import Entry, SignalMap
from eccsim.validation.waveform import Value, Waveform, Wire

CORE = "core"
NUMBER = "{n}"
"""In a map, stands for 0, 1… of a unit that the trace has several of."""

CLOCKS = ("clk", "clock", "clk_i", "i_clk", "aclk")
RESETS = ("rst", "reset", "rst_i", "i_rst", "reset_i")
LOW_RESETS = ("rst_n", "rstn", "rst_ni", "reset_n", "resetn", "aresetn", "nrst", "nreset")
CHUNK = 1 << 16


@dataclass(frozen=True)
class Tap:
    """Where a probe is in a trace. Its value of cycle n is on the wire in cycle n + delay."""

    probe: Probe
    wire: Wire
    delay: int = 0


@dataclass(frozen=True)
class Instance:
    """One core or front unit of the trace."""

    unit: str
    number: int
    taps: Mapping[str, Tap]

    @property
    def name(self) -> str:
        return f"{self.unit}{self.number}"


class Trace:
    """Cycle n is what the n-th active clock edge samples, counting from 0."""

    def __init__(self, waveform: Waveform, probes: Sequence[Probe], signal_map: SignalMap) -> None:
        self.waveform = waveform
        self.names = Names(waveform, signal_map.scope)
        self._map = signal_map
        self.units: dict[str, list[Instance]] = {}
        for unit in dict.fromkeys(probe.unit for probe in probes):
            own = [probe for probe in probes if probe.unit == unit]
            found = self._mapped(own) if signal_map.signals else self._named(unit, own)
            self.units[unit] = [Instance(unit, number, taps) for number, taps in enumerate(found)]

        home = next((tap.wire.variable.scope for tap in self.taps), signal_map.scope)
        self.clock = self._find_clock(home)
        self.reset = self._find_reset(home)
        edges = waveform.edges(self.clock, 1)
        if not edges:
            raise InputError(f"{waveform.path}: the clock {self.clock} has no active edge")
        self._before_edges = array("q", (time - 1 for time in edges))
        self.cycles = range(len(edges))

    @property
    def taps(self) -> list[Tap]:
        instances = (instance for unit in self.units.values() for instance in unit)
        return [tap for instance in instances for tap in instance.taps.values()]

    def read(self, tap: Tap, cycles: Sequence[int]) -> list[Value]:
        return self._sample(tap.wire, cycles, tap.delay)

    def time(self, cycle: int) -> str:
        return self.waveform.time_text(self._before_edges[cycle] + 1)

    def out_of_reset(self) -> list[range]:
        """The runs of cycles in which the reset is known to be off."""
        if self.reset is None:
            return [self.cycles]
        reset = self.reset
        levels = (level for part in chunks(self.cycles) for level in self._sample(reset, part, 0))
        runs, first = [], 0
        for off, run in groupby(levels, key=lambda level: level == 0):
            stop = first + sum(1 for _ in run)
            if off:
                runs.append(range(first, stop))
            first = stop
        return runs

    def _sample(self, wire: Wire, cycles: Sequence[int], delay: int) -> list[Value]:
        before = self._before_edges
        if isinstance(cycles, range) and cycles:
            return self.waveform.values(wire, before[cycles.start + delay : cycles.stop + delay])
        return self.waveform.values(wire, [before[cycle + delay] for cycle in cycles])

    def _named(self, unit: str, probes: Sequence[Probe]) -> list[dict[str, Tap]]:
        homes = self.names.homes(unit, probes)
        return [
            {
                probe.name: Tap(probe, wire)
                for probe in probes
                if (wire := self.names.match(probe, home, set(homes) - {home}))
            }
            for home in homes
        ]

    def _mapped(self, probes: Sequence[Probe]) -> list[dict[str, Tap]]:
        entries = [(p, self._map.signals[p.name]) for p in probes if p.name in self._map.signals]
        numbered = [entry.signal for _, entry in entries if NUMBER in entry.signal]

        def exists(number: int) -> bool:
            return any(self.names.has(signal.replace(NUMBER, str(number))) for signal in numbered)

        return [
            {
                probe.name: Tap(
                    probe,
                    self._wire(f"signals.{probe.name}", entry, probe.bits, number),
                    entry.delay,
                )
                for probe, entry in entries
            }
            for number in ((0, *takewhile(exists, count(1))) if entries else ())
        ]

    def _wire(self, key: str, entry: Entry, bits: int = 1, number: int = 0) -> Wire:
        try:
            wire = self.names.wire(entry.signal.replace(NUMBER, str(number)), entry.invert)
            if bits == 1 < wire.bits:
                raise InputError(f"{wire} has {wire.bits} bits; choose one, as '{entry.signal}[0]'")
        except InputError as error:
            raise InputError(f"{self._map.source}: {key}: {error}") from error
        return wire

    def _find_clock(self, home: str) -> Wire:
        if self._map.clock:
            return self._wire("clock", self._map.clock)
        if variable := self.names.control(CLOCKS, home):
            return Wire(variable)
        raise InputError(
            f"{self.waveform.path} has no clock named clk or clock; {self.names.nearest('clk')}. "
            'Name it in a --map file, as clock = "tb.name"'
        )

    def _find_reset(self, home: str) -> Wire | None:
        if self._map.reset:
            return self._wire("reset", self._map.reset)
        variable = self.names.control((*RESETS, *LOW_RESETS), home)
        return Wire(variable, invert=variable.name.lower() in LOW_RESETS) if variable else None


def chunks(cycles: range) -> Iterable[range]:
    """Pieces that bound the memory which a long run of cycles takes."""
    return (cycles[first : first + CHUNK] for first in range(0, len(cycles), CHUNK))


def overlap(one: range, other: range) -> range:
    first = max(one.start, other.start)
    return range(first, max(first, min(one.stop, other.stop)))


def shifted(cycles: range, by: int) -> range:
    return range(cycles.start + by, cycles.stop + by)
