"""Reads what the tests need from a VCD waveform."""

import re


def rising_edges(vcd: str, name: str) -> int:
    header, _, changes = vcd.partition("$enddefinitions")
    (code,) = re.findall(rf"\$var\s+\w+\s+1\s+(\S+)\s+{name}\s", header)
    levels = re.findall(rf"^([01]){re.escape(code)}$", changes, re.MULTILINE)
    return "".join(levels).count("01")
