"""Each limit of docs/cli.md is refused before any work, with the figure that the docs give."""

import os
from pathlib import Path

import pytest

import eccsim
from shell import ROOT, write


def huge(name: str, size: int) -> Path:
    path = write(name, "")
    os.truncate(path, size)
    return path


def long_rom() -> None:
    eccsim.rom("gf2m").write("rom")
    write("rom/program.hex", f"@{2**22:x} 0")
    eccsim.run("gf2m", rom="rom")


def sweep(jobs: int | None = None, **axes: object) -> None:
    eccsim.sweep({"design": "gf2m", "sweep": axes}, out="out", jobs=jobs)


@pytest.mark.parametrize(
    ("limit", "exceed"),
    [
        ("64", lambda: eccsim.run("gf2m", cores=65)),
        ("100,000,000", lambda: eccsim.run("gfp", ops=10**8 + 1)),
        ("100,000", lambda: eccsim.vectors("gfp", ops=10**5 + 1)),
        ("2,000", lambda: eccsim.vectors("gfp", intermediates=2001)),
        ("1,000,000", lambda: sweep(clock_mhz={"from": 1, "to": 20_000}, cores=range(1, 52))),
        ("4,096", lambda: sweep(jobs=4097)),
        ("64 MiB", lambda: eccsim.run(huge("c.toml", 2**26 + 1))),
        ("2,048 MiB", lambda: eccsim.table(huge("results.csv", 2**31 + 1))),
        ("4,194,304", long_rom),
    ],
)
def test_a_limit_is_named(limit: str, exceed) -> None:
    with pytest.raises(eccsim.InputError) as raised:
        exceed()
    assert limit.replace(",", "") in str(raised.value).replace(",", "")
    limits = (ROOT / "docs/cli.md").read_text("utf-8").split("## Limits")[1].split("\n## ")[0]
    assert f"| {limit} |" in limits
    assert not Path("out").exists()
