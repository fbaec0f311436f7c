"""The errors that eccsim raises, each with the exit status that the command line gives it."""

from collections.abc import Iterable
from difflib import get_close_matches


class EccsimError(Exception):
    """The base of them all. The message is complete, and fit to show to a user."""

    exit_status = 3


class InputError(EccsimError):
    """A file, key or value that the user gave is wrong."""

    exit_status = 2


class InfeasibleError(InputError):
    """Every key is valid, but no such machine can be built."""


class EngineError(EccsimError):
    """The engine is missing, crashed or reported a fault of its own."""


class ScheduleError(EngineError):
    """The compiler's checker refused a schedule."""


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or else all of them."""
    names = sorted(set(known))
    if nearest := get_close_matches(name.lower(), names, n=1):
        return f"did you mean '{nearest[0]}'?"
    return f"choose from: {', '.join(names)}" if names else "there are none"
