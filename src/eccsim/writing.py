"""Writes files whole or not at all."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from eccsim.errors import InputError


@contextmanager
def staged(target: Path, suffix: str = "") -> Iterator[Path]:
    """Yields an empty file to fill, which becomes `target` only if the block succeeds."""
    try:
        if target.is_dir():
            raise InputError(f"cannot write {target}: it is a folder; give a file name")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"cannot write {target}: it is read-only")
        # A pipe or a device must be written to, never replaced.
        special = target.exists() and not target.is_file()
        place = Path(os.path.realpath(target))
        folder = Path(tempfile.gettempdir()) if special else place.parent
        draft = folder / f".eccsim-{secrets.token_hex(8)}{suffix}"
        try:
            draft.touch(exist_ok=False)
            yield draft
            if special:
                with draft.open("rb") as source, target.open("wb") as sink:
                    shutil.copyfileobj(source, sink)
            else:
                draft.replace(place)
        except BaseException:
            # An engine that was killed leaves a draft of its own, named after ours.
            for leftover in folder.glob(f"{draft.name}?*"):
                leftover.unlink()
            raise
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {target}: {error.strerror}") from error


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise InputError(f"cannot write into {folder}: it is a file; give a folder") from error
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error


def write_files(folder: Path, texts: Mapping[str, str]) -> list[Path]:
    """Writes files that belong together: none appears until all have been written."""
    make_folder(folder)
    with ExitStack() as drafts:
        for name, text in texts.items():
            drafts.enter_context(staged(folder / name)).write_bytes(text.encode())
    return [folder / name for name in texts]
