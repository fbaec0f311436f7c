#pragma once

#include "arith/montgomery_curve.hpp"

namespace eccsim::arith {

/// y² = x³ + a·x² + x, used on x-coordinates alone, as in RFC 7748.
struct XCurve {
    PrimeField field;
    int a = 0, generator = 0;
    /// A power of two.
    int cofactor = 1;
    Integer order;

    int bits() const { return bit_length(field.prime()); }

    /// A multiple of the cofactor, of exactly `bits` bits.
    Integer clamp(const Integer& scalar) const {
        return bit_field(scalar, 0, bits()) / cofactor * cofactor | power_of_two(bits() - 1);
    }

    AffinePoint multiply(const Integer& scalar, const Integer& u) const {
        return multiply_x(field, a, scalar, u);
    }
};

inline XCurve x448() {
    return {PrimeField(power_of_two(448) - power_of_two(224) - 1), 156326, 5, 4,
            power_of_two(446) - Integer("0x8335dc163bb124b65129c96fde933d8d723a70aadc873d6d54a7bb0d")};
}

}  // namespace eccsim::arith
