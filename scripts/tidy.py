"""Run clang-tidy on every translation unit of a build, skipping those that passed as they are now.

Usage: tidy.py BUILD_FOLDER
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CompileCommand = dict[str, str]


@cache
def digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


@cache
def tidy_version() -> bytes:
    return subprocess.check_output(["clang-tidy", "--version"])


def files_read(entry: CompileCommand) -> list[Path]:
    """The source and its headers. Preprocessed text would lose the NOLINT comments."""
    words = shlex.split(entry["command"])
    output = words.index("-o")
    del words[output : output + 2]
    rule = subprocess.check_output([*words, "-M"], cwd=entry["directory"], text=True)
    names = re.findall(r"(?:\\ |\S)+", rule.replace("\\\n", " "))[1:]
    return [Path(entry["directory"], name.replace("\\ ", " ")) for name in names]


def fingerprint(entry: CompileCommand) -> str:
    configs = [folder / ".clang-tidy" for folder in Path(entry["file"]).parents]
    state = hashlib.sha256(tidy_version() + entry["command"].encode())
    for path in [Path(__file__), *filter(Path.exists, configs), *files_read(entry)]:
        state.update(digest(path))
    return state.hexdigest()


def passes(entry: CompileCommand, build: Path) -> bool:
    source = Path(entry["file"]).relative_to(ROOT)
    record = build / "tidy-passed" / f"{source}.sha256"
    current = fingerprint(entry)
    if record.exists() and record.read_text() == current:
        return True
    options = ["--quiet", "--warnings-as-errors=*", "--extra-arg=-Wno-unknown-warning-option"]
    # Templates that a source never uses are mostly its libraries', and cost a third of the time.
    options.append("--extra-arg=-fdelayed-template-parsing")
    tidy = subprocess.run(
        ["clang-tidy", "-p", build, *options, entry["file"]],
        capture_output=True,
        text=True,
        check=False,
    )
    if tidy.returncode != 0:
        print(f"FAILED {source}\n{tidy.stdout}{tidy.stderr}", flush=True)
        return False
    print(f"passed {source}", flush=True)
    record.parent.mkdir(parents=True, exist_ok=True)
    record.write_text(current)
    return True


def main(build: Path) -> int:
    commands = json.loads((build / "compile_commands.json").read_text("utf-8"))
    ours = {
        source: entry for entry in commands if (source := Path(entry["file"])).is_relative_to(ROOT)
    }
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda entry: passes(entry, build), reversed(ours.values())))
    print(f"clang-tidy: {sum(results)} of {len(results)} translation units pass")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
