"""Cycle-accurate simulation of published elliptic-curve accelerators."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from eccsim.errors import EccsimError, EngineError, InfeasibleError, InputError

if TYPE_CHECKING:
    from eccsim.replies import Description, RunResult
    from eccsim.reproduction.compare import Reproduction, Row
    from eccsim.reproduction.runner import reproduce
    from eccsim.rom_image import RomImage
    from eccsim.scheduling.routine import Schedule, schedule
    from eccsim.simulation import describe, rom, run
    from eccsim.stimuli import Vectors, vectors
    from eccsim.validation.report import Validation
    from eccsim.validation.runner import validate

__all__ = [
    "Description",
    "EccsimError",
    "EngineError",
    "InfeasibleError",
    "InputError",
    "Reproduction",
    "RomImage",
    "Row",
    "RunResult",
    "Schedule",
    "Validation",
    "Vectors",
    "describe",
    "reproduce",
    "rom",
    "run",
    "schedule",
    "validate",
    "vectors",
]

# Loaded on first use, so that a command pays only for the modules that it needs.
_MODULES = {
    "Description": "replies",
    "Reproduction": "reproduction.compare",
    "RomImage": "rom_image",
    "Row": "reproduction.compare",
    "RunResult": "replies",
    "Schedule": "scheduling.routine",
    "Validation": "validation.report",
    "Vectors": "stimuli",
    "describe": "simulation",
    "reproduce": "reproduction.runner",
    "rom": "simulation",
    "run": "simulation",
    "schedule": "scheduling.routine",
    "validate": "validation.runner",
    "vectors": "stimuli",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'eccsim' has no attribute {name!r}")
        return getattr(import_module(f"eccsim.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
