"""Includes and imports point one way."""

import re
from graphlib import TopologicalSorter

import pytest

from random_configs import DESIGNS
from shell import ROOT

DESIGN_FOLDERS = {design.replace("-", "_") for design in DESIGNS}
CURVES = {"fourq", "montgomery", "weierstrass"}
MAY_INCLUDE = {
    "arith": set(),
    "microcode": {"arith"},
    "sim": {"arith", "microcode"},
    "blocks": {"sim", "microcode"},
    "engine": {"blocks", "sim", "microcode", "arith"},
    **dict.fromkeys(CURVES, frozenset({"sim", "microcode", "arith"})),
    **dict.fromkeys(DESIGN_FOLDERS, CURVES | {"blocks", "sim", "microcode", "arith"}),
}
SOURCES = {
    f"{path.parent.name}/{path.name}": path.read_text("utf-8")
    for top in ("src", "models")
    for path in (ROOT / top).glob("*/*.[ch]pp")
}


def included(source: str) -> list[str]:
    return re.findall(r'^#include "(.+)"', SOURCES[source], re.MULTILINE)


def folder(source: str) -> str:
    return source.split("/")[0]


def test_a_folder_includes_only_those_below_it() -> None:
    assert set(map(folder, SOURCES)) == set(MAY_INCLUDE)
    upwards = [
        (source, header)
        for source in SOURCES.keys() - {"engine/main.cpp"}
        for header in included(source)
        if folder(header) not in {folder(source), *MAY_INCLUDE[folder(source)]}
    ]
    assert upwards == []


def test_headers_form_no_cycle() -> None:
    order = TopologicalSorter({source: included(source) for source in SOURCES}).static_order()
    assert set(order) == set(SOURCES)


def test_the_reference_and_the_compiler_need_no_systemc() -> None:
    leaves = [source for source in SOURCES if folder(source) in ("arith", "microcode")]
    assert [source for source in leaves if re.search("<systemc|<tlm", SOURCES[source])] == []


@pytest.mark.parametrize("name", ["core", "field_operations", "machine", "program", "arithmetic"])
def test_no_datapath_or_program_uses_the_reference(name: str) -> None:
    sources = [s for s in SOURCES if folder(s) in DESIGN_FOLDERS and f"/{name}." in s]
    assert sources
    assert [h for source in sources for h in included(source) if folder(h) == "arith"] == []


def test_shared_code_names_no_design() -> None:
    quoted = re.compile("|".join(f'"{design}"' for design in DESIGNS))
    python = {str(p): p.read_text("utf-8") for p in (ROOT / "src/eccsim").rglob("*.py")}
    shared = {s: text for s, text in SOURCES.items() if folder(s) not in DESIGN_FOLDERS}
    assert [name for name, text in (python | shared).items() if quoted.search(text)] == []
