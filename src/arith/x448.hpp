#pragma once

#include "arith/montgomery_curve.hpp"

namespace eccsim::arith {

/// Curve448 of RFC 7748.
struct X448 {
    static constexpr int bits = 448;
    static constexpr int a = 156326;
    static constexpr int generator = 5;
    static constexpr int cofactor = 4;

    PrimeField field{power_of_two(448) - power_of_two(224) - 1};
    Integer order = power_of_two(446) - Integer("0x8335dc163bb124b65129c96fde933d8d723a70aadc873d6d54a7bb0d");

    /// Clears the cofactor's two bits, and sets the top one.
    static Integer clamp(const Integer& scalar) { return (scalar >> 2 << 2) | power_of_two(bits - 1); }

    AffinePoint multiply(const Integer& scalar, const Integer& u) const {
        return multiply_x(field, a, scalar, u);
    }
};

}  // namespace eccsim::arith
