#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/numbers.hpp"

namespace eccsim::gf2m {

constexpr int largest_degree = 571;
constexpr std::size_t most_limbs = (largest_degree + 63) / 64;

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

    Element mul(const Element& a, const Element& b) const;
    Element sqr(const Element& a) const;
    Element quad(const Element& a) const { return sqr(sqr(a)); }

private:
    using Wide = std::array<std::uint64_t, 2 * most_limbs + 1>;

    Element reduce(Wide& wide) const;

    int degree_;
    std::size_t limbs_;
    std::vector<int> low_terms_;
    Multiplier multiplier_;
};

}  // namespace eccsim::gf2m
