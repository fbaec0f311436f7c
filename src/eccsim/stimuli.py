"""Stimuli and expected results for an RTL testbench."""

import json
from pathlib import Path
from typing import Any

from eccsim.config import ConfigSource, load_config
from eccsim.engine import Engine, StrPath
from eccsim.replies import Reply
from eccsim.simulation import Overrides
from eccsim.verilog import header, memh
from eccsim.writing import write_files


class Vectors(Reply):
    """An operation has its `command`, operands, results and `cycles`, all in hexadecimal."""

    format_version: int
    design: str
    config: dict[str, Any]
    operations: list[dict[str, str]]

    def write(self, folder: StrPath) -> list[Path]:
        texts = {
            "vectors.json": json.dumps(self.to_dict(), indent=2) + "\n",
            "vectors.vh": header("vectors_vh", {"operations": len(self.operations)}),
        }
        for name in self.operations[0]:
            texts[f"{name}.hex"] = memh(int(operation[name], 16) for operation in self.operations)
        return write_files(Path(folder), texts)


def vectors(
    config: ConfigSource,
    overrides: Overrides = None,
    /,
    *,
    ops: int | None = None,
    seed: int | None = None,
    random_points: bool = False,
    engine: StrPath | None = None,
    **keys: Any,
) -> Vectors:
    """Draws operations as `run` does. Every result has been checked against the reference."""
    machine = load_config(config, {**(overrides or {}), **keys}, Engine(engine))
    machine.refuse_sweep()
    return Vectors.parse(machine.ask("vectors", ops=ops, seed=seed, random_points=random_points))
