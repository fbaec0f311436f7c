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

inline Element& operator^=(Element& a, const Element& b) {
    // Two limbs at a time, as they were stored, or the host would stall.
    using Pair = std::uint64_t __attribute__((vector_size(16), may_alias, aligned(8)));
    for (std::size_t i = 0; i < most_limbs; i += 2)
        *reinterpret_cast<Pair*>(&a[i]) ^= *reinterpret_cast<const Pair*>(&b[i]);
    return a;
}
inline Element operator^(Element a, const Element& b) { return a ^= b; }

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

    /// In place, since copies would cost as much as the arithmetic. `result` may be an operand; its limbs
    /// above the field's must be zero already.
    void mul(Element& result, const Element& a, const Element& b) const { mul_(*this, result, a, b); }
    void sqr(Element& result, const Element& a) const { sqr_(*this, result, a, a); }
    void quad(Element& result, const Element& a, unsigned times = 1) const {
        if (times == 0) result = a;
        for (unsigned i = 0; i < 2 * times; ++i) sqr(result, i == 0 ? a : result);
    }

    Element mul(Element a, const Element& b) const {
        mul(a, a, b);
        return a;
    }
    Element sqr(Element a) const {
        sqr(a, a);
        return a;
    }
    Element quad(const Element& a) const { return sqr(sqr(a)); }

private:
    using Kernel = void (*)(const Field&, Element&, const Element&, const Element&);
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
