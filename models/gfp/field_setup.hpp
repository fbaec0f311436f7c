#pragma once

#include <array>
#include <cstdint>

#include "gfp/architecture.hpp"
#include "sim/numbers.hpp"

namespace eccsim::gfp {

/// One word more than the widest field has, for a product's overflow.
using Words = std::array<std::uint64_t, most_words + 1>;

/// The field that the host has set: its size, and the modulus in the second RAM.
struct FieldSetup {
    int word_bits = 0;
    int bits = 0, words = 0;
    Integer prime;
    Words prime_words{};

    FieldSetup() = default;
    FieldSetup(const Architecture& architecture, int field_bits, const Integer& p)
        : word_bits(architecture.word_bits),
          bits(field_bits),
          words(architecture.words(bits)),
          prime(bit_field(p, 0, bits)),
          prime_words(split(prime)) {}

    std::uint64_t mask() const { return ~std::uint64_t{0} >> (64 - word_bits); }

    Words split(const Integer& value) const {
        Words parts{};
        for (int j = 0; j <= words; ++j)
            parts[j] = mpz_getlimbn(value.get_mpz_t(), j * word_bits / 64) >> (j * word_bits % 64) & mask();
        return parts;
    }

    Integer join(const Words& parts, int count) const {
        std::array<std::uint64_t, (largest_field_bits + 63) / 64 + 1> limbs{};
        for (int j = 0; j < count; ++j) limbs[j * word_bits / 64] |= parts[j] << (j * word_bits % 64);
        return to_integer(limbs);
    }
};

}  // namespace eccsim::gfp
