"""`vectors` and `rom` write what a Verilog testbench loads."""

import json
from pathlib import Path

import eccsim
import fourq_oracle
from shell import cli, cli_json, refusal


def column(name: str) -> list[int]:
    return [int(line, 16) for line in Path(name).read_text().splitlines()]


def packed(element: str) -> int:
    real, imaginary = (int(part, 16) for part in element.split(","))
    return real + (imaginary << 128)


def test_vectors_are_the_operations_of_run() -> None:
    options = ("fourq-fpga", "--ops", "3", "--seed", "5", "--random-points", "--set=cofactor=true")
    reply, run = cli_json("vectors", *options, "--out", "v"), cli_json("run", *options)
    assert column("v/command.hex") == [6] * 3
    assert column("v/cycles.hex") == [run["compute_cycles"]] * 3
    assert column("v/scalar.hex")[0] == int(run["scalar"], 16)
    assert len(set(column("v/scalar.hex"))) == len(set(column("v/x.hex"))) == 3
    for axis in "xy":
        assert column(f"v/{axis}.hex")[0] == packed(run["point"][axis])
        assert column(f"v/result_{axis}.hex")[0] == packed(run["result"][axis])
    assert "`define ECCSIM_OPERATIONS 3\n" in Path("v/vectors.vh").read_text()
    assert json.loads(Path("v/vectors.json").read_text())["operations"] == reply["operations"]


def test_the_intermediate_values_of_fourq_lead_to_its_result() -> None:
    cli("vectors", "fourq-fpga", "--out", "v", "--ops", "3", "--intermediates", "2")
    assert column("v/loop_x_count.hex") == [65, 65]
    assert "`define ECCSIM_INTERMEDIATES 2\n" in Path("v/vectors.vh").read_text()
    digits = column("v/digit_out.hex")[65:]
    assert column("v/loop_digit.hex")[65:] == digits[::-1]
    for name, mask in {"a1": 0, "a2": 1, "a3": 2, "a4": 4}.items():
        terms = ((1 if d & 8 else -1) << i for i, d in enumerate(digits) if d & mask == mask)
        assert column(f"v/{name}.hex")[1] == sum(terms)

    def element(name: str, index: int) -> tuple[int, int]:
        return divmod(column(f"v/{name}.hex")[index], 1 << 128)[::-1]

    result = fourq_oracle.multiply(column("v/scalar.hex")[1], fourq_oracle.GENERATOR)
    assert (element("loop_x", -1), element("loop_y", -1), element("loop_z", -1)) == (
        *result,
        (1, 0),
    )
    assert element("table_sum", 0) == fourq_oracle.plus(*fourq_oracle.GENERATOR)


def test_a_ladder_passes_through_its_scalars_prefixes() -> None:
    made = eccsim.vectors("gf2m")
    scalar, (values,) = int(made.operations[0]["scalar"], 16), made.intermediates
    assert "1" + "".join(digit[2:] for digit in values["loop_digit"]) == f"{scalar:b}"
    assert values["loop_x"][-11] == eccsim.run("gf2m", scalar=scalar >> 10).result.x


def test_the_ladder_has_no_y() -> None:
    (operation,) = eccsim.vectors("fourq-fpga", variant="ladder").operations
    assert list(operation) == ["command", "scalar", "x", "result_x", "cycles"]


def test_a_bad_count_writes_nothing() -> None:
    assert "ops" in refusal("vectors", "fourq-fpga", "--out", "v", "--ops", "0")
    assert not Path("v").exists()


def test_a_rom_folder_repeats_its_manifest_for_verilog() -> None:
    cli("rom", "fourq-fpga", "--out", "rom")
    manifest = json.loads(Path("rom/manifest.json").read_text())
    cells = column("rom/constants0.hex")
    assert len(cells) == 256
    assert {address: value for address, value in enumerate(cells) if value} == {
        c["address"]: int(c["value"], 16) for c in manifest["constants"] if int(c["value"], 16)
    }
    header = Path("rom/program.vh").read_text()
    assert "`define ECCSIM_FIELD_MULTIPLIER 24:22\n" in header
    assert header.count("`define ECCSIM_ROUTINE_") == len(manifest["routines"])
