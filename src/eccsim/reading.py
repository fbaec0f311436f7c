"""Reads text files as people save them. Every error names the file, and the line if it has one."""

import codecs
import json
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from eccsim.errors import InputError

MAX_FILE_BYTES = 64 << 20


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Our formats all start with an ASCII character, whose zero byte gives UTF-16 away.
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """The file's text, with every line ending in a plain newline."""
    try:
        with path.open("rb") as file:
            # A pipe or a device has no size, and may have no end.
            limit = min(limit, max(MAX_FILE_BYTES, os.fstat(file.fileno()).st_size))
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit >> 20} MiB")
    not_text = InputError(f"{path} is not a text file; save it as UTF-8")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        raise not_text from error
    if "\0" in text:
        raise not_text
    # No-break spaces come with text pasted from a web page or a PDF, and cannot be seen.
    return re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text + "\n")
    except (ValueError, RecursionError) as error:
        place = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
        if place is None:
            raise InputError(f"{path}: not valid TOML: {error}") from error
        line = text.split("\n")[int(place[2]) - 1].strip()
        raise InputError(
            f"{path}:{place[2]}: not valid TOML: {place[1]}: {line[:60]}\n"
            'Each key stands once, as key = 4, key = true or key = "text" in straight quotes.'
        ) from error


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {error}") from error
