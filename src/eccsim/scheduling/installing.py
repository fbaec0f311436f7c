"""Finds the optional solver, which a checkout's launcher installs on first need."""

import os
import subprocess
from functools import cache
from importlib import import_module, invalidate_caches


@cache
def solver_is_installed() -> bool:
    if _imports():
        return True
    if installer := os.environ.get("ECCSIM_SOLVER_INSTALLER"):
        subprocess.run([installer], stdin=subprocess.DEVNULL, stdout=2, check=False)
        invalidate_caches()
    return _imports()


def _imports() -> bool:
    try:
        import_module("ortools.sat.python.cp_model")
    except ImportError:
        return False
    return True
