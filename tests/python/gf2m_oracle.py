"""Binary curves in plain Python, sharing nothing with the simulator or its reference."""

from dataclasses import dataclass

Point = tuple[int, int] | None
"""None is the point at infinity."""


@dataclass(frozen=True)
class Curve:
    polynomial: int
    a: int
    b: int

    @property
    def degree(self) -> int:
        return self.polynomial.bit_length() - 1

    def times(self, u: int, v: int) -> int:
        product = 0
        while v:
            product ^= u * (v & 1)
            u, v = min(u << 1, u << 1 ^ self.polynomial), v >> 1
        return product

    def over(self, u: int, v: int) -> int:
        """Keeps top / bottom fixed in two pairs while Euclid's algorithm takes one bottom to 1."""
        (top, bottom), other = (u, v), (0, self.polynomial)
        while bottom != 1:
            if bottom & 1:
                if bottom < other[1]:
                    (top, bottom), other = other, (top, bottom)
                top, bottom = top ^ other[0], bottom ^ other[1]
            top, bottom = (top ^ self.polynomial * (top & 1)) >> 1, bottom >> 1
        return top

    def add(self, p: Point, q: Point) -> Point:
        if p is None or q is None:
            return p or q
        (x1, y1), (x2, y2) = p, q
        if q == (x1, x1 ^ y1):
            return None
        slope = x1 ^ self.over(y1, x1) if p == q else self.over(y1 ^ y2, x1 ^ x2)
        x = self.times(slope, slope) ^ slope ^ x1 ^ x2 ^ self.a
        return x, self.times(slope, x ^ x1) ^ x ^ y1

    def multiply(self, k: int, point: Point) -> Point:
        total = None
        while k:
            total = self.add(total, point) if k & 1 else total
            point, k = self.add(point, point), k >> 1
        return total

    def point_at(self, x: int) -> Point:
        """Solves y² + xy = x³ + ax² + b, which is linear in y's bits. None if nothing does."""
        basis: list[tuple[int, int]] = []

        def eliminate(image: int, y: int) -> tuple[int, int]:
            for known_image, known_y in basis:
                if image ^ known_image < image:
                    image, y = image ^ known_image, y ^ known_y
            return image, y

        for y in (1 << i for i in range(self.degree)):
            basis.append(eliminate(self.times(y, y ^ x), y))
        rest, y = eliminate(self.times(self.times(x, x), x ^ self.a) ^ self.b, 0)
        return None if rest else (x, y)


def koblitz(exponents: tuple[int, ...], a: int) -> tuple[Curve, int, tuple[int, int]]:
    """The curve with b = 1 on this polynomial, a prime n, and a point of order n."""
    curve = Curve(sum(1 << exponent for exponent in exponents), a, 1)
    trace_of_base = 1 if a else -1
    before, trace = 2, trace_of_base
    for _ in range(curve.degree - 1):
        before, trace = trace, trace_of_base * trace - 2 * before
    size = 2**curve.degree + 1 - trace
    n = _a_prime_factor(size)
    multiples = (curve.multiply(size // n, curve.point_at(x)) for x in range(2, 100))
    return curve, n, next(filter(None, multiples))


def table(curve: Curve, n: int, generator: tuple[int, int]) -> dict[str, str]:
    numbers = (curve.polynomial, curve.a, curve.b, n, *generator)
    return dict(zip(("polynomial", "a", "b", "n", "gx", "gy"), map(hex, numbers), strict=True))


def _a_prime_factor(number: int) -> int:
    """The largest that trial division shows."""
    largest = 1
    for divisor in range(2, 1 << 16):
        while number % divisor == 0:
            number, largest = number // divisor, divisor
    return number if number > 1 and pow(2, number - 1, number) == 1 else largest
