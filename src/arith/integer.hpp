#pragma once

#include <gmpxx.h>

#include <string>

namespace eccsim {

using Integer = mpz_class;

inline Integer power_of_two(int exponent) { return Integer(1) << exponent; }

/// Bits up to the highest one; zero has none.
inline int bit_length(const Integer& value) {
    return value == 0 ? 0 : static_cast<int>(mpz_sizeinbase(value.get_mpz_t(), 2));
}

inline bool bit(const Integer& value, int index) { return mpz_tstbit(value.get_mpz_t(), index) != 0; }

/// `count` bits from `lsb` up. A negative value is read in two's complement.
inline Integer bit_field(const Integer& value, int lsb, int count) {
    Integer field = value >> lsb;
    mpz_fdiv_r_2exp(field.get_mpz_t(), field.get_mpz_t(), count);
    return field;
}

inline std::string hex(const Integer& value) { return "0x" + value.get_str(16); }

}  // namespace eccsim
