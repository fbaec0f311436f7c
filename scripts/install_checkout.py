"""Make the running Python import eccsim from this checkout, and install what it needs.

An editable `pip install` would do the same, but would compile the engine a second time.
The argument is `product`, or the name of an extra in pyproject.toml.
"""

import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main(group: str) -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    groups = {"product": project["dependencies"], **project.get("optional-dependencies", {})}
    Path(sysconfig.get_path("purelib"), "eccsim.pth").write_bytes(bytes(ROOT / "src") + b"\n")
    if not groups[group]:
        return 0
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]
    return subprocess.call([*pip, "install", *groups[group]])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
