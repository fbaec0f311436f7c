from pathlib import Path

import pytest

pytest.register_assert_rewrite("shell")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(
    tmp_path: Path, tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("ECCSIM_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("ECCSIM_DEBUG", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
