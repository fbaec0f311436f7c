"""Values as people read them."""

import json
from typing import Any


def number(value: float | None) -> str:
    """Counts in full; measurements to two decimals, or fewer as they grow. Unknown is a dash."""
    if value is None:
        return "-"
    if isinstance(value, int) or abs(value) >= 1000:
        return f"{value:,.0f}"
    return f"{value:.3g}" if abs(value) < 1 else f"{value:.2f}"


def setting(value: Any) -> str:
    """A config value as `--set` takes it."""
    if value is None:
        return "unset"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}={json.dumps(item)}" for key, item in value.items()) + "}"
    return value if isinstance(value, str) else json.dumps(value)
