"""FourQ in affine coordinates on Python's integers. It shares nothing with the engine."""

from itertools import count

P = 2**127 - 1
N = 0x0029CBC14E5E0A72F05397829CBC14E5DFBD004DFE0F79992FB2540EC7768CE7
COFACTOR = 392

Element = tuple[int, int]
Point = tuple[Element, Element]

ZERO, ONE = (0, 0), (1, 0)
D = (0xE40000000000000142, 0x5E472F846657E0FCB3821488F1FC0C8D)
NEUTRAL = (ZERO, ONE)
GENERATOR = (
    (0x1A3472237C2FB305286592AD7B3833AA, 0x1E1F553F2878AA9C96869FB360AC77F6),
    (0x0E3FEE9BA120785AB924A2462BCBB287, 0x6E1C4AF8630E024249A7C344844C8B5C),
)


def plus(a: Element, b: Element) -> Element:
    return (a[0] + b[0]) % P, (a[1] + b[1]) % P


def minus(a: Element, b: Element) -> Element:
    return (a[0] - b[0]) % P, (a[1] - b[1]) % P


def times(a: Element, b: Element) -> Element:
    return (a[0] * b[0] - a[1] * b[1]) % P, (a[0] * b[1] + a[1] * b[0]) % P


def over(a: Element, b: Element) -> Element:
    scale = pow(b[0] ** 2 + b[1] ** 2, -1, P)
    return times(a, (b[0] * scale, -b[1] * scale))


def add(first: Point, second: Point) -> Point:
    (x1, y1), (x2, y2) = first, second
    xx, yy = times(x1, x2), times(y1, y2)
    k = times(D, times(xx, yy))
    x = over(plus(times(x1, y2), times(y1, x2)), plus(ONE, k))
    return x, over(plus(yy, xx), minus(ONE, k))


def multiply(scalar: int, point: Point) -> Point:
    total = NEUTRAL
    for bit in f"{scalar:b}":
        total = add(total, total)
        if bit == "1":
            total = add(total, point)
    return total


def square_root(a: Element) -> Element | None:
    """For an element with an imaginary part."""
    modulus = pow(a[0] ** 2 + a[1] ** 2, (P + 1) // 4, P)
    for signed in (modulus, -modulus):
        re = pow((a[0] + signed) * pow(2, -1, P), (P + 1) // 4, P)
        root = (re, a[1] * pow(2 * re, -1, P) % P)
        if times(root, root) == a:
            return root
    return None


def point_outside_subgroup() -> Point:
    for re in count(2):
        y = (re, 1)
        yy = times(y, y)
        x = square_root(over(minus(yy, ONE), plus(times(D, yy), ONE)))
        if x and multiply(N, (x, y)) != NEUTRAL:
            break
    assert x is not None
    return x, y


def parse(point: dict[str, str]) -> Point:
    (a, b), (c, d) = ([int(part, 16) for part in point[axis].split(",")] for axis in "xy")
    return (a, b), (c, d)


def flags(point: Point) -> list[str]:
    (a, b), (c, d) = point
    return ["--x", f"{a:#x},{b:#x}", "--y", f"{c:#x},{d:#x}"]
