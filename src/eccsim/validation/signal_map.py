"""The signal map: which of a trace's signals stands for each probe."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from eccsim.config import json_value
from eccsim.engine import StrPath
from eccsim.errors import InputError, suggest
from eccsim.formatting import setting
from eccsim.reading import read_toml

FORMAT_VERSION = 1
LONGEST_DELAY = 1_000_000

MapSource = StrPath | Mapping[str, Any]
"""A TOML file, or the table itself."""


@dataclass(frozen=True)
class Entry:
    signal: str
    invert: bool = False
    delay: int = 0


@dataclass(frozen=True)
class SignalMap:
    """What is left out is found by name. An inverted clock or reset is active low."""

    source: str = "the map"
    scope: str = ""
    clock: Entry | None = None
    reset: Entry | None = None
    signals: Mapping[str, Entry] = field(default_factory=dict)


def read_map(source: MapSource | None, probes: Collection[str]) -> SignalMap:
    if source is None:
        return SignalMap()
    name = "the map" if isinstance(source, Mapping) else str(source)
    table = source if isinstance(source, Mapping) else read_toml(Path(source))
    try:
        _check_version(table)
        _check_keys(table, ("format_version", "scope", "clock", "reset", "signals"), "", probes)
        signals = _typed(table, "signals", dict, {}, "", 'a table of probe = "signal"')
        for probe in signals:
            if probe in ("format_version", "scope", "clock", "reset"):
                raise InputError(f"{probe} must stand above the line [signals]")
            if probe not in probes:
                raise InputError(f"the design has no probe '{probe}'; {suggest(probe, probes)}")
        return SignalMap(
            name,
            _typed(table, "scope", str, "", "", 'a path, such as "tb.dut"').strip(". "),
            _control(table, "clock", "edge", ("rising", "falling")),
            _control(table, "reset", "active", ("high", "low")),
            {probe: _entry(value, f"signals.{probe}") for probe, value in signals.items()},
        )
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def _check_version(table: Mapping[str, Any]) -> None:
    version = table.get("format_version", FORMAT_VERSION)
    if type(version) not in (int, float) or version != FORMAT_VERSION:
        raise InputError(f"format_version is {version!r}, and must be the number {FORMAT_VERSION}")


def _check_keys(
    table: Mapping[str, Any], known: Collection[str], prefix: str, probes: Collection[str] = ()
) -> None:
    for key in table:
        if key in known:
            continue
        if key in probes:
            raise InputError(f"{key} is a probe, so it belongs below a line [signals]")
        raise InputError(f"unknown key '{prefix}{key}'; {suggest(key, known)}")


def _typed(
    table: Mapping[str, Any], key: str, kind: type, default: Any, prefix: str, wanted: str
) -> Any:
    value = table.get(key, default)
    if type(value) is not kind:
        raise InputError(f"{prefix}{key} must be {wanted}, not {setting(json_value(value))}")
    return value


def _signal_table(value: Any, place: str, options: Collection[str]) -> dict[str, Any]:
    """A name alone is short for { signal = name }."""
    table = dict(value) if isinstance(value, Mapping) else {"signal": value}
    _check_keys(table, ("signal", *options), f"{place}.")
    signal = table.get("signal")
    if not isinstance(signal, str) or not signal.strip():
        raise InputError(f'{place} must name a signal, as "tb.name" or {{ signal = "tb.name" }}')
    return table | {"signal": signal.strip()}


def _control(
    table: Mapping[str, Any], key: str, option: str, words: tuple[str, str]
) -> Entry | None:
    if key not in table:
        return None
    entry = _signal_table(table[key], key, (option,))
    word = str(entry.get(option, words[0])).strip().lower()
    if word not in words:
        raise InputError(f'{key}.{option} must be "{words[0]}" or "{words[1]}", not "{word}"')
    return Entry(entry["signal"], invert=word == words[1])


def _entry(value: Any, place: str) -> Entry:
    entry = _signal_table(value, place, ("invert", "delay"))
    delay = _typed(entry, "delay", int, 0, f"{place}.", "a whole number of cycles")
    if abs(delay) > LONGEST_DELAY:
        raise InputError(f"{place}.delay is {delay}, beyond the limit of {LONGEST_DELAY:,} cycles")
    invert = _typed(entry, "invert", bool, False, f"{place}.", "true or false")
    return Entry(entry["signal"], invert, delay)
