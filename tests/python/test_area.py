"""What synthesis showed of the area models. experiments/synthesis makes the comparison itself."""

import pytest

import eccsim


@pytest.mark.parametrize(("depth", "blocks"), [(7, 10), (8, 11), (12, 11)])
def test_a_rom_just_over_8192_words_takes_one_more_block(depth: int, blocks: int) -> None:
    assert eccsim.run("fourq-fpga", pipeline_depth=depth).resources["brams"] == blocks


def test_gf2m_counts_the_flip_flops_that_its_stages_need() -> None:
    def flip_flops(depth: int, cores: int = 1) -> float | None:
        return eccsim.run("gf2m", pipeline_depth=depth, forwarding=True, cores=cores).resources[
            "ffs"
        ]

    m = 163
    assert flip_flops(1) == 9 * m
    assert flip_flops(2) == 10 * m, "the one register is behind the reduction"
    # Both operands, the products of 27 multipliers of 20 or 21 bits, and the reduced product.
    assert 12 * m + 27 * 39 < flip_flops(4) < 12 * m + 27 * 41
    assert flip_flops(4, cores=2) == 2 * flip_flops(4)
