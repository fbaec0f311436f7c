"""Curves over GF(p) in plain Python, sharing nothing with the simulator."""

from dataclasses import dataclass
from itertools import count

Point = tuple[int, int] | None


@dataclass(frozen=True)
class Curve:
    """y² = x³ + ax + b, with a generator of the prime order n."""

    p: int
    a: int
    b: int
    n: int
    generator: tuple[int, int]

    def add(self, one: Point, other: Point) -> Point:
        if one is None or other is None:
            return one or other
        (x1, y1), (x2, y2) = one, other
        if x1 == x2 and (y1 + y2) % self.p == 0:
            return None
        rise, run = (3 * x1 * x1 + self.a, 2 * y1) if x1 == x2 else (y2 - y1, x2 - x1)
        slope = rise * pow(run, -1, self.p)
        x = (slope * slope - x1 - x2) % self.p
        return x, (slope * (x1 - x) - y1) % self.p

    def multiply(self, scalar: int, point: Point = None) -> Point:
        total, power = None, point or self.generator
        for position in range(scalar.bit_length()):
            if scalar >> position & 1:
                total = self.add(total, power)
            power = self.add(power, power)
        return total

    def table(self) -> dict[str, str]:
        """The value of the `curve` key."""
        numbers = (self.p, self.a, self.b, self.n, *self.generator)
        return dict(zip(("p", "a", "b", "n", "gx", "gy"), map(hex, numbers), strict=True))


def _probably_prime(number: int) -> bool:
    return all(pow(base, number - 1, number) == 1 for base in (2, 3, 5, 7))


def supersingular(bits: int) -> Curve:
    """y² = x³ + x has p + 1 points where p is 3 modulo 4, so p = 4n - 1 gives a cofactor of 4."""
    n = next(n for n in count(5 << bits - 5) if _probably_prime(n) and _probably_prime(4 * n - 1))
    p = 4 * n - 1
    x = next(x for x in count(2) if pow(x**3 + x, (p - 1) // 2, p) == 1)
    generator = Curve(p, 1, 0, n, (x, pow(x**3 + x, n, p))).multiply(4)
    assert generator is not None
    return Curve(p, 1, 0, n, generator)


def counted(p: int, n: int, cofactor: int = 1) -> Curve:
    """The first curve over a tiny field that has `cofactor` times n points."""
    roots = {y * y % p: y for y in range(p)}
    for a in range(1, p):
        for b in range(1, p):
            half = [(x, roots[s]) for x in range(p) if (s := (x**3 + a * x + b) % p) in roots]
            size = 1 + sum(2 if y else 1 for _, y in half)
            if size == cofactor * n and (4 * a**3 + 27 * b * b) % p:
                multiples = (Curve(p, a, b, n, point).multiply(cofactor) for point in half)
                return Curve(p, a, b, n, next(filter(None, multiples)))
    raise ValueError(f"no curve over GF({p}) has {cofactor * n} points")
