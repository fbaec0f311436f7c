#include "arith/binary_field.hpp"

namespace eccsim::arith {
namespace {

/// gcd(a, b), and the factor s with s·a = gcd mod b.
std::pair<Integer, Integer> extended_gcd(Integer a, Integer b) {
    Integer s = 1, t = 0, shifted;
    while (a != 0 && b != 0) {
        if (bit_length(a) < bit_length(b)) {
            a.swap(b);
            s.swap(t);
        }
        const int shift = bit_length(a) - bit_length(b);
        a ^= shifted = b << shift;
        s ^= shifted = t << shift;
    }
    return a != 0 ? std::pair{a, s} : std::pair{b, t};
}

}  // namespace

Integer BinaryField::mul(const Integer& a, const Integer& b) const {
    const int m = degree();
    Integer product;
    for (int i = bit_length(b) - 1; i >= 0; --i) {
        product <<= 1;
        if (bit(product, m)) product ^= polynomial_;
        if (bit(b, i)) product ^= a;
    }
    return product;
}

Integer BinaryField::inv(const Integer& a) const {
    return a == 0 ? a : mul(1, extended_gcd(a, polynomial_).second);
}

// Ben-Or's test: a factor of degree d would divide x^(2^d) - x.
bool BinaryField::irreducible() const {
    const Integer x = 2;
    Integer power = x;
    for (int d = 1; d <= degree() / 2; ++d) {
        power = mul(power, power);
        if (extended_gcd(power ^ x, polynomial_).first != 1) return false;
    }
    return degree() > 0;
}

}  // namespace eccsim::arith
