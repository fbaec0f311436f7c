"""Presses Ctrl-C at a random moment of each command, and looks for what it leaves behind.

Run it with build-launcher/venv/bin/python.
"""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random

from eccsim.cli.examples import EXAMPLES

ECCSIM = (sys.executable, "-P", "-m", "eccsim")
SLOW_COMMANDS = (
    "run gf2m --ops 20 --trace long.vcd",
    "run gf2m --set schedule=best --set curve=K-283",
)
LONGEST_EXIT_SECONDS = 10


def start(command, folder):
    return subprocess.Popen(
        ["sh", "-c", f'exec "$@" {command}', "sh", *ECCSIM],
        cwd=folder,
        env={**os.environ, "TMPDIR": f"{folder}/tmp", "ECCSIM_CACHE": f"{folder}/cache"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def processes_of(session):
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, _, own, *_ = stat.read_text().rpartition(")")[2].split()
            if int(own) == session and state != "Z":
                yield stat.parent.name


def interrupt(command, folder, delay):
    """What is wrong afterwards."""
    with start(command, folder) as process:
        time.sleep(delay)
        os.killpg(process.pid, signal.SIGINT)
        began = time.monotonic()
        said = process.communicate()[1]
    if (seconds := time.monotonic() - began) > LONGEST_EXIT_SECONDS:
        yield f"took {seconds:.0f} s to end"
    # Before Python has started and after it has finished, the signal itself ends the process.
    if process.returncode not in (0, 130, -signal.SIGINT) or "Traceback" in said:
        yield f"status {process.returncode}: {said[-1500:]}"
    yield from (f"left process {each}" for each in processes_of(process.pid))
    for pattern in ("**/.eccsim-*", "tmp/*", "cache/**/*.json.*"):
        yield from (f"left {path}" for path in folder.glob(pattern))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=3, help="for each command")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    random, faults, presses = Random(options.seed), 0, 0
    examples = dict.fromkeys(line for lines in EXAMPLES.values() for line in lines)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "tmp").mkdir()
        for command in (*examples, *SLOW_COMMANDS):
            began = time.monotonic()
            start(command, folder).communicate()
            seconds = time.monotonic() - began
            # Into a new folder, so that nothing is resumed, and the next command's input stays.
            again = command.replace("--out ", "--out again-{}-").replace("> ", "> again-")
            for _ in range(options.times):
                presses += 1
                for fault in interrupt(
                    again.format(presses), folder, random.uniform(0.2, 0.9) * seconds
                ):
                    faults += 1
                    print(f"{command}: {fault}", flush=True)
    print(f"{faults} faults in {presses} interrupts")
    return faults > 0


if __name__ == "__main__":
    sys.exit(main())
