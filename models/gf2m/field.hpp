#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/numbers.hpp"

namespace eccsim::gf2m {

constexpr int largest_degree = 571;
/// Even, since the host moves limbs in pairs.
constexpr std::size_t most_limbs = (largest_degree + 127) / 128 * 2;

/// Limbs above the field's are zero.
using Element = std::array<std::uint64_t, most_limbs>;

inline Element operator^(Element a, const Element& b) {
    for (std::size_t i = 0; i < most_limbs; ++i) a[i] ^= b[i];
    return a;
}

/// The datapath's GF(2^m), on a trinomial or pentanomial.
class Field {
public:
    enum class Multiplier { portable, cpu };
    /// `cpu` where the processor has a carry-less multiplication that this build can use.
    static Multiplier fastest();

    explicit Field(const Integer& polynomial, Multiplier multiplier = fastest());

    int degree() const { return degree_; }
    /// The exponents below the degree.
    const std::vector<int>& low_terms() const { return low_terms_; }

    Element mul(const Element& a, const Element& b) const { return mul_(*this, a, b); }
    Element sqr(const Element& a) const { return sqr_(*this, a, a); }
    Element quad(const Element& a) const { return sqr(sqr(a)); }
    Element quad(Element a, unsigned times) const {
        for (; times > 0; --times) a = quad(a);
        return a;
    }

private:
    using Kernel = Element (*)(const Field&, const Element&, const Element&);
    struct AnyPolynomial;
    struct ShortTail;

    int degree_;
    std::size_t limbs_;
    std::vector<int> low_terms_;
    Multiplier multiplier_;
    /// What x^m and x^(64·limbs) are in the field, where ShortTail can use them.
    std::array<std::uint64_t, 2> tail_{}, aligned_tail_{};
    Kernel mul_, sqr_;
};

}  // namespace eccsim::gf2m
