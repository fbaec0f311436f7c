#pragma once

#include <array>
#include <cstdint>

#include "gfp/architecture.hpp"
#include "sim/numbers.hpp"

namespace eccsim::gfp {

/// One word more than the widest field has, for a product's overflow.
using Words = std::array<std::uint64_t, most_words + 1>;

/// A whole operand as the host computes with it, again with room for an overflow.
using Limbs = std::array<mp_limb_t, (largest_field_bits + 63) / 64 + 1>;

/// The field that the host has set: its size, and the modulus in the second RAM.
struct FieldSetup {
    int word_bits = 0;
    int bits = 0, words = 0, limbs = 0;
    Integer prime;
    Words prime_words{};
    Limbs prime_limbs{};
    /// -1/p modulo 2^64, or 0 if p is even.
    mp_limb_t minus_inverse = 0;

    FieldSetup() = default;
    FieldSetup(const Architecture& architecture, int field_bits, const Integer& p);

    std::uint64_t mask() const { return ~std::uint64_t{0} >> (64 - word_bits); }

    std::uint64_t word(const Limbs& value, int index) const {
        const unsigned at = index * word_bits;
        return value[at / 64] >> at % 64 & mask();
    }
    Words split(const Limbs& value) const {
        Words parts{};
        for (int j = 0; j <= words; ++j) parts[j] = word(value, j);
        return parts;
    }
    Words split(const Integer& value) const { return split(to_limbs<std::tuple_size_v<Limbs>>(value)); }

    Limbs gather(const std::uint64_t* parts, int count) const {
        Limbs value{};
        for (unsigned j = 0; j < static_cast<unsigned>(count); ++j)
            value[j * word_bits / 64] |= parts[j] << (j * word_bits % 64);
        return value;
    }
    Integer join(const Words& parts, int count) const { return to_integer(gather(parts.data(), count)); }

    /// (x mod 2^n)·y / 2^n modulo an odd p, below 2p: exactly what n halving steps give.
    Limbs montgomery_product(Limbs x, const Limbs& y) const;
    /// As in the adder, p is taken off or added at most once, and what passes the last word is lost.
    void add(Limbs& sum, const Limbs& a, const Limbs& b, bool overflow = false) const;
    void subtract(Limbs& difference, const Limbs& a, const Limbs& b) const;
    void reduce_once(Limbs& value, bool overflow = false) const;

private:
    void keep_whole_words(Limbs& value) const;
};

}  // namespace eccsim::gfp
