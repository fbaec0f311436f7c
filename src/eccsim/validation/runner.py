"""`validate`: from a config and a waveform to a verdict."""

from pathlib import Path
from typing import Any

from eccsim.config import Config, ConfigSource, load_config
from eccsim.engine import Engine, Progress, StrPath
from eccsim.errors import InputError, suggest
from eccsim.replies import Description
from eccsim.rom_image import RomImage, read_rom
from eccsim.simulation import Overrides
from eccsim.validation.commands import input_names, require_inputs
from eccsim.validation.cycle_level import CycleCheck
from eccsim.validation.model import Model
from eccsim.validation.report import FORMAT_VERSION, Signal, Validation
from eccsim.validation.signal_map import MapSource, read_map
from eccsim.validation.trace import Trace
from eccsim.validation.waveform import Waveform


def validate(
    config: ConfigSource,
    trace: StrPath,
    overrides: Overrides = None,
    /,
    *,
    map: MapSource | None = None,
    level: str = "cycle",
    rom: StrPath | RomImage | None = None,
    engine: StrPath | None = None,
    progress: Progress | None = None,
    **keys: Any,
) -> Validation:
    """Runs the model on the commands that the waveform shows, and compares the two.

    A trace that differs or ends early is not an exception: the result has `passed` false.
    """
    _check_level(level)
    machine = load_config(config, {**(overrides or {}), **keys}, Engine(engine))
    machine.refuse_sweep()
    design = Description.parse(machine.ask("describe"))
    signal_map = read_map(map, [probe.name for probe in design.probes])
    seen = Trace(Waveform(Path(trace)), design.probes, signal_map)
    require_inputs(seen)
    check = CycleCheck(_model(machine, design, rom), seen, progress)
    return _verdict(design, seen, check, level)


def _check_level(level: str) -> None:
    if level in ("order", "values", "result"):
        raise InputError(
            f"level '{level}' is not available: this version has only the 'cycle' level"
        )
    if level != "cycle":
        raise InputError(f"unknown level '{level}'; {suggest(level, ['cycle'])}")


def _model(machine: Config, design: Description, rom: StrPath | RomImage | None) -> Model:
    if rom is None:
        return Model(machine, design, RomImage.parse(machine.ask("rom")))
    if isinstance(rom, RomImage):
        return Model(machine, design, rom)
    model = Model(machine, design, read_rom(Path(rom)))
    try:
        model.replay(())
    except InputError as error:
        # The engine sees the image, but not the folder that it came from.
        raise InputError(f"{rom}: {error}") from error
    return model


def _verdict(design: Description, trace: Trace, check: CycleCheck, level: str) -> Validation:
    inputs = input_names(design)
    signals = [
        Signal(
            probe=name,
            unit=instance.name,
            trace_signal=str(tap.wire),
            delay=tap.delay,
            compared=None if name in inputs else check.compared[instance.name, name],
        )
        for instances in trace.units.values()
        for instance in instances
        for name, tap in instance.taps.items()
    ]
    findings, reason = check.findings, _reason(check)
    found = {signal.probe for signal in signals}
    return Validation(
        format_version=FORMAT_VERSION,
        passed=reason is None,
        level=level,
        operations=check.started if reason else check.finished,
        compared=check.compared.total(),
        mismatch=findings[0] if findings else None,
        reason=reason,
        findings=findings,
        design=design.design,
        config=design.config,
        cycles=len(trace.cycles),
        clock=str(trace.clock),
        reset=str(trace.reset) if trace.reset else None,
        signals=signals,
        not_found=[probe.name for probe in design.probes if probe.name not in found],
    )


def _reason(check: CycleCheck) -> str | None:
    """Why the trace does not pass."""
    if findings := check.findings:
        return f"{findings[0].signal} differs at cycle {findings[0].cycle:,}"
    if check.unfinished:
        return check.unfinished
    if not check.started:
        return "the trace holds no operation: no multiplication starts outside reset"
    if not check.finished:
        return "the trace holds no whole operation: a reset interrupts every multiplication"
    if not check.compared.total():
        return "nothing could be compared: the trace has only the model's inputs"
    return None
