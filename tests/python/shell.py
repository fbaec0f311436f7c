"""Runs the command line as a user does."""

import json
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
LAUNCHER = ROOT / "eccsim"


def execute(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=600, check=False
    )


def cli(*arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
    done = execute(LAUNCHER, *arguments)
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def cli_json(*arguments: str | Path, status: int = 0) -> Any:
    return json.loads(cli(*arguments, "--json", status=status).stdout)


def refusal(*arguments: str | Path) -> str:
    """The message of a command that must exit 2 and print no data."""
    done = cli(*arguments, status=2)
    assert done.stdout == ""
    return done.stderr


def write(name: str | Path, text: str) -> Path:
    path = Path(name).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def script(name: str | Path, body: str) -> Path:
    path = write(name, f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path
