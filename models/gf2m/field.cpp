#include "gf2m/field.hpp"

#include <algorithm>

#ifdef __x86_64__
#include <wmmintrin.h>
#endif

namespace eccsim::gf2m {
namespace {

using Limb = std::uint64_t;

void add_at(Limb* sum, Uint128 product) {
    sum[0] ^= static_cast<Limb>(product);
    sum[1] ^= static_cast<Limb>(product >> 64);
}

/// Adds a·b to `sum`, four bits of b at a time.
void portable_product(const Limb* a, const Limb* b, std::size_t limbs, Limb* sum) {
    for (std::size_t i = 0; i < limbs; ++i) {
        std::array<Uint128, 16> multiples{};
        for (std::size_t n = 1; n < 16; ++n) multiples[n] = multiples[n / 2] << 1 ^ (n % 2 != 0 ? a[i] : 0);
        for (std::size_t j = 0; j < limbs; ++j) {
            Uint128 product = 0;
            for (int shift = 60; shift >= 0; shift -= 4)
                product = product << 4 ^ multiples[b[j] >> shift & 15];
            add_at(sum + i + j, product);
        }
    }
}

#ifdef __x86_64__
__attribute__((target("pclmul"))) inline __m128i limb_product(Limb a, Limb b) {
    return _mm_clmulepi64_si128(_mm_cvtsi64_si128(static_cast<long long>(a)),
                                _mm_cvtsi64_si128(static_cast<long long>(b)), 0);
}

inline Uint128 to_number(__m128i value) {
    return Uint128{static_cast<Limb>(_mm_cvtsi128_si64(_mm_srli_si128(value, 8)))} << 64 |
           static_cast<Limb>(_mm_cvtsi128_si64(value));
}

__attribute__((target("pclmul"))) void cpu_product(const Limb* a, const Limb* b, std::size_t limbs,
                                                   Limb* sum) {
    for (std::size_t column = 0; column + 1 < 2 * limbs; ++column) {
        __m128i total = _mm_setzero_si128();
        for (std::size_t i = column < limbs ? 0 : column + 1 - limbs; i < limbs && i <= column; ++i) {
            total = _mm_xor_si128(total, limb_product(a[i], b[column - i]));
        }
        add_at(sum + column, to_number(total));
    }
}
#endif

void product(Field::Multiplier multiplier, const Limb* a, const Limb* b, std::size_t limbs, Limb* sum) {
#ifdef __x86_64__
    if (multiplier == Field::Multiplier::cpu) return cpu_product(a, b, limbs, sum);
#endif
    static_cast<void>(multiplier);
    portable_product(a, b, limbs, sum);
}

}  // namespace

Field::Multiplier Field::fastest() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("pclmul")) return Multiplier::cpu;
#endif
    return Multiplier::portable;
}

Field::Field(const Integer& polynomial, Multiplier multiplier)
    : degree_(bit_length(polynomial) - 1), limbs_((degree_ + 63) / 64), multiplier_(multiplier) {
    for (int exponent = 0; exponent < degree_; ++exponent) {
        if (bit(polynomial, exponent)) low_terms_.push_back(exponent);
    }
}

Element Field::mul(const Element& a, const Element& b) const {
    Wide wide{};
    product(multiplier_, a.data(), b.data(), limbs_, wide.data());
    return reduce(wide);
}

/// In characteristic two the cross terms cancel.
Element Field::sqr(const Element& a) const {
    Wide wide{};
    for (std::size_t i = 0; i < limbs_; ++i) product(multiplier_, &a[i], &a[i], 1, &wide[2 * i]);
    return reduce(wide);
}

/// From the top limb down, x^m becomes the low terms. A term close to m can refill the limb just cleared.
Element Field::reduce(Wide& wide) const {
    const std::size_t boundary = degree_ / 64;
    for (std::size_t limb = 2 * limbs_; limb-- > boundary;) {
        const int kept = limb == boundary ? degree_ % 64 : 0;
        while (const Limb excess = wide[limb] >> kept) {
            wide[limb] ^= excess << kept;
            for (const int term : low_terms_) {
                const std::size_t at = 64 * limb + kept - degree_ + term;
                add_at(&wide[at / 64], Uint128{excess} << at % 64);
            }
        }
    }
    Element reduced;
    std::copy_n(wide.begin(), most_limbs, reduced.begin());
    return reduced;
}

}  // namespace eccsim::gf2m
