"""Other people's cores at the `result` level: buses, levels, split buses, and no clock."""

import re
import tomllib
from pathlib import Path
from typing import Any

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, x448

import eccsim
from shell import ROOT, cli, refusal, write
from vcd_text import Columns, write_vcd

BUS_MAP = ROOT / "examples/maps/cryptech-p256.toml"
PARALLEL_MAP = ROOT / "examples/maps/ec-sec2-b163.toml"
P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
SCALARS = [2**255 + 0xC0FFEE, 0x1234 << 200 | 77]

# The B-163 key pair of RFC 6979.
KEY = 0x35318FC447D48D7E6BC93B48617DDDEDF26AA658F
KEY_X = 0x126CF562D95A1D77D387BA75A3EA3A1407F23425A
KEY_Y = 0x7D7CB5273C94DA8CA93049AFDA18721C24672BD71


class Bench:
    """Ports that are unknown at first, and keep a value until they are given another."""

    def __init__(self, **widths: int) -> None:
        self.now = {name: "x" * bits for name, bits in widths.items()}
        self.columns: Columns = {name: [] for name in widths}

    def tick(self, cycles: int = 1, **values: int) -> int:
        """Returns the first of the cycles."""
        self.now |= {name: f"{value:0{len(self.now[name])}b}" for name, value in values.items()}
        for name, column in self.columns.items():
            column += [self.now[name]] * cycles
        return len(column) - cycles


def words(*numbers: int) -> list[int]:
    return [number >> low & 0xFFFFFFFF for number in numbers for low in range(0, 256, 32)]


def p256(scalar: int) -> tuple[int, int]:
    point = ec.derive_private_key(scalar, ec.SECP256R1()).public_key().public_numbers()
    return point.x, point.y


def bus_core(latencies: list[int], read_latency: int = 1) -> Columns:
    """`valid` is high while it is idle, and read data follows its address."""
    bench = Bench(
        rst_n=1, next=1, valid=1, bus_cs=1, bus_we=1, bus_addr=5, bus_data_wr=32, bus_data_rd=32
    )
    bench.tick(3, rst_n=0, next=0, valid=1, bus_cs=0)
    for scalar, latency in zip(SCALARS, latencies, strict=False):
        for address, word in enumerate(words(scalar)):
            bench.tick(rst_n=1, bus_cs=1, bus_we=1, bus_addr=address, bus_data_wr=word)
        bench.tick(next=1, bus_cs=0, bus_data_wr=0)
        bench.tick(latency - 1, next=0, valid=0)
        bench.tick(valid=1)
        for address, word in enumerate(words(*p256(scalar)), start=8):
            bench.tick(bus_cs=1, bus_we=0, bus_addr=address, bus_data_rd=word)
        bench.tick(4, bus_cs=0)
    data = bench.columns["bus_data_rd"]
    bench.columns["bus_data_rd"] = (data[:read_latency] + data)[: len(data)]
    return bench.columns


def parallel_core(pulse: bool = False) -> Columns:
    bench = Bench(rst_n=1, start=1, d=163, done=1, x=163, y=163)
    bench.tick(3, rst_n=0, start=0, d=0, done=0)
    bench.tick(2, rst_n=1)
    bench.tick(start=1, d=KEY)
    bench.tick(29, start=0, d=0, x=5, y=6)
    bench.tick(done=1, x=KEY_X, y=KEY_Y)
    bench.tick(4, **({"done": 0, "x": 0} if pulse else {}))
    return bench.columns


def on_p256(columns: Columns, signal_map: Any = BUS_MAP) -> eccsim.Validation:
    return eccsim.validate("gfp", write_vcd(columns), curve="P-256", level="result", map=signal_map)


def on_b163(trace: Columns | Path, signals: Any = None, **head: Any) -> eccsim.Validation:
    signal_map = tomllib.loads(PARALLEL_MAP.read_text()) | head
    signal_map["signals"] |= signals or {}
    path = trace if isinstance(trace, Path) else write_vcd(trace)
    return eccsim.validate("gf2m", path, level="result", map=signal_map)


@pytest.mark.parametrize(
    ("latencies", "varies", "text"),
    [
        ([1200], None, "1,200 cycles; one scalar cannot show"),
        ([50, 50], False, "50 cycles, the same for 2 scalars"),
        ([70, 50], True, "50 to 70 cycles; it varies"),
    ],
)
def test_a_bus_and_its_latency(latencies: list[int], varies: bool | None, text: str) -> None:
    result = on_p256(bus_core(latencies))
    assert (result.passed, result.compared) == (True, 2 * len(latencies))
    assert (result.latency.cycles, result.latency.varies) == (latencies, varies)
    options = ("--set=curve=P-256", "--level=result", "--map", BUS_MAP)
    assert f"latency: {text}" in cli("validate", "gfp", "made.vcd", *options).stdout


def test_a_wrong_word_fails_where_it_is_read() -> None:
    columns = bus_core([50, 50])
    cycle = columns["bus_addr"].index(f"{19:05b}", 100)
    columns["bus_data_rd"][cycle + 1] = "0" * 32
    found = on_p256(columns).mismatch
    assert (found.cycle, found.signal, found.operation) == (cycle, "result_y", 1)
    assert (found.expected, found.inputs) == (hex(p256(SCALARS[1])[1]), {"scalar": hex(SCALARS[1])})


def test_a_result_that_is_not_read_is_not_the_last_one() -> None:
    columns = {name: column[:-6] for name, column in bus_core([50, 50]).items()}
    assert "no word at address 22, 23 for this operation" in on_p256(columns).mismatch.note


def test_a_stream_with_no_address_and_the_high_word_first() -> None:
    bench = Bench(start=1, busy=1, push=1, din=32, pop=1, dout=32)
    bench.tick(2, start=0, busy=0, push=0, pop=0)
    for scalar in SCALARS:
        for word in reversed(words(*reversed(p256(9)), scalar)):
            bench.tick(push=1, din=word)
        bench.tick(2, push=0, start=1)
        bench.tick(9, busy=1)
        for word in reversed(words(*reversed(p256(9 * scalar % P256_ORDER)))):
            bench.tick(pop=1, dout=word)
        bench.tick(3, pop=0, busy=0, start=0)
    shape = {"words": 8, "order": "high_first"}
    inputs = {"data": "din", "when": "push", "frame": 24, **shape}
    outputs = {"data": "dout", "when": "pop", "frame": 16, **shape}
    signals: dict[str, Any] = {"start": "start", "busy": "busy"}
    signals |= {name: inputs | {"first": 8 * n} for n, name in enumerate(("scalar", "x", "y"))}
    signals |= {f"result_{axis}": outputs | {"first": 8 * n} for n, axis in enumerate("xy")}
    assert on_p256(bench.columns, {"signals": signals}).latency.cycles == [27, 27]
    assert on_p256(bench.columns, {"signals": signals}).passed
    signals["result_x"]["order"] = "low_first"
    assert "32-bit pieces in reverse" in on_p256(bench.columns, {"signals": signals}).mismatch.note


@pytest.mark.parametrize("pulse", [False, True])
def test_done_as_a_level_or_a_pulse(pulse: bool) -> None:
    columns = parallel_core(pulse)
    assert on_b163(columns).latency.cycles == [30]
    assert on_b163(columns).passed
    columns["y"][35:] = [f"{KEY_Y ^ 1 << 90:0163b}"] * 5
    found = on_b163(columns).mismatch
    assert (found.cycle, found.signal, found.note) == (35, "result_y", "only bit 90 is wrong")


def test_a_result_that_follows_done_needs_a_delay() -> None:
    columns = parallel_core()
    columns["x"][35:37] = ["0" * 163] * 2
    assert on_b163(columns).mismatch.offset == 2
    assert on_b163(columns, {"result_x": {"signal": "x", "delay": 2}}).passed
    assert "ends before" in on_b163(columns, {"result_x": {"signal": "x", "delay": 5}}).reason


def test_strays_of_start_and_done_are_noted() -> None:
    columns = parallel_core(pulse=True)
    columns["start"][20] = columns["done"][38] = "1"
    result = on_b163(columns)
    assert result.passed
    assert [note.split()[-1] for note in result.notes] == ["20", "38"]


@pytest.mark.parametrize(
    ("scalar", "signals", "wrong"),
    [
        (0, {}, "result_x"),
        (0, {"result_x": {"value": 0}}, "result_y"),
        (0, {"result_x": {"value": 0}, "result_y": {"value": 0}}, None),
        (0, {"result_infinity": "done"}, None),
        (0, {"result_infinity": "!done"}, "result_infinity"),
        (KEY, {"result_infinity": "done"}, "result_infinity"),
        (KEY, {"result_infinity": "!done"}, None),
    ],
)
def test_infinity_is_zeros_or_a_flag(scalar: int, signals: Any, wrong: str | None) -> None:
    result = on_b163(parallel_core(), {"scalar": {"value": hex(scalar)}, **signals})
    assert (result.passed, result.mismatch and result.mismatch.signal) == (not wrong, wrong)
    assert result.passed or "the point at infinity" in result.mismatch.note


def test_a_core_of_another_timing_is_sent_to_the_looser_levels() -> None:
    result = eccsim.validate("gf2m", write_vcd(parallel_core()), map=PARALLEL_MAP)
    assert (result.passed, "--level order, values or result" in result.notes[0]) == (False, True)


def test_a_core_that_clamps_and_takes_bytes() -> None:
    secret = bytes(range(3, 59))
    public = x448.X448PrivateKey.from_private_bytes(secret).public_key().public_bytes_raw()
    bench = Bench(start=1, done=1, k=448, u=448)
    bench.tick(2, start=0, done=0)
    bench.tick(start=1, k=int.from_bytes(secret, "little"))
    bench.tick(2, start=0, done=1, u=int.from_bytes(public, "big"))
    clamped = {"concat": [{"value": 1}, "k[446:2]", {"value": 0, "bits": 2}]}
    result = {"signal": "u", "swap_bytes": True}
    signals = {"start": "start", "done": "done", "scalar": clamped, "result_x": result}
    trace = write_vcd(bench.columns)
    assert eccsim.validate("curve448", trace, level="result", map={"signals": signals}).passed


@pytest.mark.parametrize(
    ("bit", "order", "name"),
    [
        ("x [{}]", None, "x"),
        ("x[{}]", str, "x"),
        ("x [{}]", lambda i: i % 7, "x"),
        ("x_{}", None, "x_{i}"),
        ("x({})", str, "x({i})"),
    ],
)
def test_a_bus_dumped_bit_by_bit(bit: str, order: Any, name: str) -> None:
    columns = parallel_core()
    whole = columns.pop("x")
    columns |= {
        bit.format(i): [bits[-1 - i] for bits in whole] for i in sorted(range(163), key=order)
    }
    assert on_b163(columns, {"result_x": name}).passed


@pytest.mark.parametrize("period", [10, "10 ns", "0.01us"])
def test_a_capture_with_no_clock(period: int | str) -> None:
    path = write_vcd(parallel_core())
    write(path, re.sub(r".*code0\b.*\n", "", path.read_text()))
    result = on_b163(path, clock={"period": period})
    assert (result.passed, result.latency.cycles) == (True, [30])
    assert result.clock == "a sample every 10 ns"
    draft = eccsim.suggest_map("gf2m", path)
    assert (draft.passes, list(tomllib.loads(draft.map)["clock"])) == (True, ["period"])


@pytest.mark.parametrize(
    ("key", "value", "complaint"),
    [
        ("clock", {"period": 0}, "above zero"),
        ("clock", {"period": "1 ps"}, "no whole number of ticks"),
        ("clock", {"period": "1 ms"}, "too few samples"),
        ("clock", {"period": "soon"}, "is no time"),
        ("scalar", {"data": "d", "words": 2}, "must say when"),
        ("scalar", {"data": "d", "when": "start"}, "how many words"),
        ("scalar", {"when": "start", "words": 2}, "needs data"),
        ("scalar", {"data": "d", "when": "d", "words": 2}, "has 163 bits"),
        ("scalar", {"data": "d", "when": "done", "address": "start", "words": 3}, "too few bits"),
        ("scalar", {"data": "d", "when": "done", "words": 1, "word_bits": 8}, "than word_bits"),
        ("scalar", {"signal": "d", "value": 1}, "both signal and value"),
        ("scalar", {"value": "ten"}, "must be a number"),
        ("scalar", {"concat": []}, "must name a signal"),
        ("start", {"signal": "start", "equals": 2}, "ever to equal 2"),
        ("x", "x", "map both x and y"),
    ],
)
def test_a_bad_entry(key: str, value: Any, complaint: str) -> None:
    signals, head = ({}, {key: value}) if key == "clock" else ({key: value}, {})
    with pytest.raises(eccsim.InputError, match=complaint):
        on_b163(parallel_core(), signals, **head)


def test_the_suggested_map_of_parallel_ports_works() -> None:
    arguments = ("validate", "gf2m", write_vcd(parallel_core()), "--level=result")
    assert "--suggest-map" in refusal(*arguments)
    draft = cli(*arguments, "--suggest-map").stdout
    assert 'scalar = "tb.d"  # a guess' in draft
    assert '# x = ""' in draft
    assert "PASSED" in cli(*arguments, "--map", write("map.toml", draft)).stdout


def test_the_suggested_map_of_a_bus_finds_its_read_latency() -> None:
    columns = bus_core([50], read_latency=2)
    draft = eccsim.suggest_map("gfp", write_vcd(columns), curve="P-256", level="result")
    signal_map = tomllib.loads(draft.map)
    assert draft.passes
    assert signal_map["signals"]["result_y"]["latency"] == 2
    assert on_p256(columns, signal_map).compared == 2


def test_a_suggested_map_says_what_it_lacks() -> None:
    draft = eccsim.suggest_map("gf2m", write_vcd({"led": ["0", "1", "1"]}, clock="tick"))
    assert not draft.passes
    assert "it lacks start and scalar" in " ".join(draft.map.replace("#", "").split())
    assert tomllib.loads(draft.map)["clock"]["signal"] == "tb.tick"


def test_a_draft_finds_done_whatever_its_name() -> None:
    columns = parallel_core()
    columns["fertig"] = columns.pop("done")
    draft = eccsim.suggest_map("gf2m", write_vcd(columns))
    assert draft.passes
    assert tomllib.loads(draft.map)["signals"]["done"].endswith(".fertig")
