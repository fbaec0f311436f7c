#include "arith/fourq_decomposition.hpp"

namespace eccsim::arith {
namespace {

/// Its determinant is the subgroup's order.
constexpr long lattice[4][4] = {
    {0x0906ff27e0a0a196, -0x1363e862c22a2da0, 0x07426031ecc8030f, -0x084f739986b9e651},
    {0x1d495bea84fcc2d4, -1, 1, 0x25dbc5bc8dd167d0},
    {0x17abad1d231f0302, 0x02c4211ae388da51, -0x2e4d21c98927c49f, 0x0a9e6f44c02ecd97},
    {0x136e340a9108c83f, 0x3122df2dc3e0ff32, -0x068a49f02aa8a9b5, -0x18d5087896de0aea}};
/// This combination of the basis makes every sub-scalar positive.
constexpr int lattice_offset[4] = {0, 5, -3, 2};
constexpr int rounding_bits = 256, recoded_columns = 64;

Integer lattice_cofactor(int row, int column) {
    const auto at = [&](int i, int j) { return Integer(lattice[i + (i >= row)][j % 3 + (j % 3 >= column)]); };
    Integer minor;
    for (int j = 0; j < 3; ++j)
        minor += at(0, j) * (at(1, j + 1) * at(2, j + 2) - at(1, j + 2) * at(2, j + 1));
    return (row + column) % 2 == 0 ? minor : Integer(-minor);
}

}  // namespace

SubScalars decompose(const FourQ& fourq, const Integer& scalar) {
    SubScalars a{scalar, 0, 0, 0};
    const auto add = [&](int row, const Integer& times) {
        for (int i = 0; i < 4; ++i) a[i] += times * lattice[row][i];
    };
    for (int row = 0; row < 4; ++row) {
        // Babai's rounding, with the division by the order done once, to the nearest multiple of 2^-256.
        const Integer ratio = ((lattice_cofactor(row, 0) << rounding_bits) + fourq.order / 2) / fourq.order;
        add(row, lattice_offset[row] - (scalar * ratio >> rounding_bits));
    }
    if (!bit(a[0], 0)) add(3, 1);
    return a;
}

std::vector<int> recode(SubScalars a) {
    std::vector<int> digits;
    for (int column = 0; column <= recoded_columns; ++column) {
        const bool plus = column == recoded_columns || bit(a[0], column + 1);
        int digit = plus ? 8 : 0;
        for (int i = 1; i < 4; ++i) {
            if (bit(a[i], 0)) {
                digit += 1 << (i - 1);
                a[i] -= plus ? 1 : -1;
            }
            a[i] /= 2;
        }
        digits.push_back(digit);
    }
    return digits;
}

std::vector<FourQ::Point> lookup_table(const FourQ& fourq, const FourQ::Point& point) {
    // Every basis vector is orthogonal to (1, λφ, λψ, λφ·λψ) modulo the order, and so is a row of cofactors.
    const PrimeField scalars(fourq.order);
    const Integer scale = scalars.inv(scalars.element(lattice_cofactor(0, 0)));
    std::vector<FourQ::Point> table{point};
    for (int column = 1; column < 4; ++column) {
        const auto image = multiply(fourq.curve, scalars.mul(lattice_cofactor(0, column), scale), point);
        for (std::size_t u = 0, filled = table.size(); u < filled; ++u)
            table.push_back(fourq.curve.add(table[u], image));
    }
    return table;
}

}  // namespace eccsim::arith
