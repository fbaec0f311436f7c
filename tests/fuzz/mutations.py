"""Small random changes to JSON documents, ROM images and raw bytes."""

from copy import deepcopy

EDGES = [0, 1, 2, 3, -1, 31, 32, 63, 64, 65, 255, 256, 2**16, 2**30, 2**31, 2**32, 2**63, 2**64]
REALS = [0.5, 4.0, 1e-300, 1e300]
TEXTS = ["", " ", "0", "1", "0x", "-1", "0,0", "1,2,3", "é\0", "{}", "0x" + "f" * 64, "9" * 400]
ODD_VALUES = [None, True, False, [], {}, [[]], [None], {"": {}}, *EDGES, *REALS, *TEXTS]
# No slash, so that no path in a job can lead out of the scratch folder.
FRAGMENTS = [
    *(bytes([byte]) for byte in b'\0\n\r "\\,:[]{}@_*-.0fex\x80\xff'),
    *(b"\xef\xbb\xbf", b"\xff\xfe", b"\\ud800", b"1e999", b"NaN", b"9" * 5000, b"[" * 5000),
]


def _places(node):
    """Every (container, key), with long lists thinned so that they do not drown the rest."""
    keys = list(node) if isinstance(node, dict) else range(0, len(node), len(node) // 4 + 1)
    for key in keys:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


def mutate_json(document, random):
    document = deepcopy(document)
    for _ in range(random.choice([1, 1, 2, 3])):
        if not (places := list(_places(document))):
            break
        parent, key = random.choice(places)
        value, roll = parent[key], random.random()
        if roll < 0.1:
            del parent[key]
        elif roll < 0.2:
            other, other_key = random.choice(places)
            parent[key] = deepcopy(other[other_key])
        elif roll < 0.75 and type(value) in (int, float):
            parent[key] = random.choice([value - 1, value + 1, value * 2, random.choice(EDGES)])
        elif roll < 0.75 and type(value) is str:
            drawn = hex(random.getrandbits(random.choice([1, 8, 127, 163, 256, 448, 521])))
            parent[key] = random.choice([drawn, value[:-1], value + "0", random.choice(TEXTS)])
        elif roll < 0.5 and type(value) is list:
            parent[key] = value + deepcopy(value[-1:])
        else:
            parent[key] = deepcopy(random.choice(ODD_VALUES))
    return document


def mutate_image(image, random):
    """The image stays well-formed, so that the machine has to run it."""
    manifest, words = deepcopy(image["manifest"]), [int(word, 16) for word in image["words"]]
    field, kind = random.choice(manifest["fields"]), random.randrange(7)
    mask = ((1 << field["bits"]) - 1) << field["lsb"]
    count = min(random.choice([1, 4, 40, len(words)]), len(words))
    for address in random.sample(range(len(words)), count) if kind < 5 else ():
        word, noise = words[address], random.getrandbits(manifest["word_bits"])
        ones = (1 << manifest["word_bits"]) - 1
        words[address] = (noise, ones, word | mask, word & ~mask, word ^ (noise & mask))[kind]
    for routine in random.choices(manifest["routines"], k=2) if kind == 5 else ():
        routine["address"] = random.choice([0, len(words) - 1, random.randrange(len(words))])
        routine["length"] = random.randint(1, min(len(words) - routine["address"], 50))
    for constant in manifest["constants"] if kind == 6 else ():
        bits = manifest["banks"][constant["bank"]]["word_bits"]
        constant["value"] = hex(random.choice([0, (1 << bits) - 1, random.getrandbits(bits)]))
    return {"manifest": manifest, "words": [f"{word:x}" for word in words]}


def mutate_bytes(data, random, fragments=FRAGMENTS):
    for _ in range(random.choice([1, 1, 2, 8])):
        start = random.choice([0, *[random.randrange(len(data) + 1)] * 9])
        end = start + random.choice([0, 0, 1, 1, 4, 100, len(data)])
        data = data[:start] + random.choice([b"", *fragments]) + data[end:]
    return data
