"""Where the engine and the data files are: inside an installed package, or in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = _PACKAGE.parents[1]
_INSTALLED = (_PACKAGE / "data").is_dir()
_DATA = _PACKAGE / "data" if _INSTALLED else _CHECKOUT

ENGINE = (_PACKAGE / "bin" if _INSTALLED else _CHECKOUT / "build-launcher/cmake") / "eccsim-engine"
PRESETS = _DATA / "configs" / "presets"
DEVICES = _DATA / "configs" / "devices"
EXPERIMENTS = _DATA / "experiments"
