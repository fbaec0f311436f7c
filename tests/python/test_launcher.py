"""The launcher's set-up, on a toy checkout that builds at once and with a stand-in for apt."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from shell import LAUNCHER, ROOT, cli, execute, script, write

TOY_PROJECT = """cmake_minimum_required(VERSION 3.20)
project(toy NONE)
add_custom_target(eccsim-engine
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/src/engine.txt eccsim-engine
  COMMAND chmod +x eccsim-engine)
"""
TOY_PACKAGE = """import pathlib, sys
engine = pathlib.Path(__file__).parents[2] / "build-launcher/cmake/eccsim-engine"
print(engine.read_text(), *sys.argv[1:], sep="|", end="")
"""


@pytest.fixture
def toy() -> Path:
    root = write("a checkout/CMakeLists.txt", TOY_PROJECT).parent
    write(root / "pyproject.toml", "[project]\ndependencies = []")
    write(root / "src/engine.txt", "first")
    write(root / "src/eccsim/__main__.py", TOY_PACKAGE)
    shutil.copytree(ROOT / "scripts", root / "scripts")
    return Path(shutil.copy(LAUNCHER, root))


@pytest.fixture
def without_gmp(monkeypatch: pytest.MonkeyPatch) -> None:
    script("bin/pkg-config", '[ "$2" != gmpxx ] || grep -q "install.* libgmp-dev" apt.log')
    script("bin/apt-get", 'echo "$*" | tee -a apt.log')
    monkeypatch.setenv("PATH", str(Path("bin").absolute()), prepend=os.pathsep)


def test_a_link_to_the_launcher_works_from_any_folder() -> None:
    Path("link").symlink_to(LAUNCHER)
    assert execute("./link", "--version").stdout == cli("--version").stdout


@pytest.mark.slow
def test_it_builds_when_sources_change_and_only_then(toy: Path) -> None:
    with ThreadPoolExecutor() as pool:
        both = list(pool.map(lambda _: execute(toy, "a b", "c"), range(2)))
    assert [done.stdout for done in both] == ["first|a b|c"] * 2
    assert sum("building in" in done.stderr for done in both) == 1
    assert execute(toy).stderr == ""

    source = write(toy.parent / "src/engine.txt", "second")
    assert execute(toy).stdout == "second"

    moved = toy.parent.rename("moved").absolute()
    assert execute(moved / "eccsim").stdout == "second"

    (moved / "src" / source.name).unlink()
    for _ in range(2):
        failed = execute(moved / "eccsim")
        assert (failed.returncode, failed.stdout) == (3, "")
        assert "the build failed" in failed.stderr


@pytest.mark.slow
@pytest.mark.usefixtures("without_gmp")
@pytest.mark.parametrize("user", [0, 1000])
def test_it_installs_what_is_missing(toy: Path, user: int) -> None:
    script("bin/id", f"echo {user}")
    script("bin/sudo", 'touch sudo.used; [ "$1" = -n ] || exec "$@"')
    done = execute(toy)
    assert done.stdout == "first"
    assert "missing: libgmp-dev\n" in done.stderr
    assert Path("sudo.used").exists() == (user != 0)


@pytest.mark.usefixtures("without_gmp")
def test_it_prints_the_command_when_sudo_wants_a_password_in_a_pipe(toy: Path) -> None:
    script("bin/id", "echo 1000")
    script("bin/sudo", '[ "$1" = -n ] || touch prompted; exit 1')
    done = execute(toy)
    assert (done.returncode, done.stdout) == (3, "")
    assert "sudo apt-get install libgmp-dev\n" in done.stderr
    assert not Path("prompted").exists()
    assert not Path("apt.log").exists()
