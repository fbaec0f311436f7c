#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <string>

#include "arith/integer.hpp"

namespace eccsim {

using Cycles = std::uint64_t;
__extension__ using Uint128 = unsigned __int128;

static_assert(GMP_NUMB_BITS == 64, "eccsim needs a 64-bit machine");

/// A user's non-negative number, decimal or 0x hexadecimal. `what` names it in the InputError.
Integer parse_integer(const std::string& text, const std::string& what);

/// As `parse_integer`, and below 2^bits.
Integer parse_integer(const std::string& text, const std::string& what, int bits);

/// The lowest 64-bit words of a non-negative number, least significant first.
template <std::size_t Count>
std::array<std::uint64_t, Count> to_limbs(const Integer& value) {
    std::array<std::uint64_t, Count> limbs{};
    for (std::size_t i = 0; i < Count; ++i)
        limbs[i] = mpz_getlimbn(value.get_mpz_t(), static_cast<mp_size_t>(i));
    return limbs;
}

template <std::size_t Count>
Integer to_integer(const std::array<std::uint64_t, Count>& limbs) {
    Integer value;
    mpz_import(value.get_mpz_t(), Count, -1, sizeof(std::uint64_t), 0, 0, limbs.data());
    return value;
}

inline Uint128 to_uint128(const Integer& value) {
    const auto limbs = to_limbs<2>(value);
    return Uint128{limbs[1]} << 64 | limbs[0];
}

inline Integer to_integer(Uint128 value) {
    return to_integer<2>({static_cast<std::uint64_t>(value), static_cast<std::uint64_t>(value >> 64)});
}

inline Integer to_integer(Integer value) { return value; }

/// Seeded draws that are the same on every platform. Not for keys.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    Integer bits(int count);
    /// With the top bit set.
    Integer full_length(int count) { return bits(count - 1) + power_of_two(count - 1); }
    Integer below(const Integer& limit) { return bits(bit_length(limit) + 64) % limit; }

private:
    std::mt19937_64 engine_;
};

}  // namespace eccsim
