"""NIST's CAVP key pairs, from the `cryptography-vectors` package."""

import re
from typing import NamedTuple

from cryptography_vectors import open_vector_file


class KeyPair(NamedTuple):
    """(x, y) is `scalar` times the curve's generator."""

    scalar: int
    x: int
    y: int


def key_pairs(curve: str) -> list[KeyPair]:
    """The pairs of a curve such as B-163 or P-256."""
    with open_vector_file("asymmetric/ECDSA/FIPS_186-3/KeyPair.rsp", "r") as file:
        _, *parts = re.split(r"\[([BKP]-\d+)\]", file.read())
    section = dict(zip(parts[::2], parts[1::2], strict=True))[curve]
    found = re.findall(r"d = (\w+)\s+Qx = (\w+)\s+Qy = (\w+)", section)
    return [KeyPair(*(int(number, 16) for number in pair)) for pair in found]
