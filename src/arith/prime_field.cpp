#include "arith/prime_field.hpp"

namespace eccsim::arith {

Integer PrimeField::element(const Integer& value) const {
    Integer reduced;
    mpz_mod(reduced.get_mpz_t(), value.get_mpz_t(), prime_.get_mpz_t());
    return reduced;
}

Integer PrimeField::pow(const Integer& base, const Integer& exponent) const {
    Integer power;
    mpz_powm(power.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), prime_.get_mpz_t());
    return power;
}

Integer PrimeField::inv(const Integer& a) const {
    Integer inverse;
    return mpz_invert(inverse.get_mpz_t(), a.get_mpz_t(), prime_.get_mpz_t()) != 0 ? inverse : Integer(0);
}

// Tonelli and Shanks.
std::optional<Integer> PrimeField::sqrt(const Integer& a) const {
    const auto legendre = [&](const Integer& v) { return mpz_legendre(v.get_mpz_t(), prime_.get_mpz_t()); };
    if (element(a) == 0) return Integer(0);
    if (legendre(a) != 1) return std::nullopt;

    const Integer order = prime_ - 1;
    int twos = static_cast<int>(mpz_scan1(order.get_mpz_t(), 0));
    const Integer odd = order >> twos;
    Integer non_square = 2;
    while (legendre(non_square) != -1) ++non_square;

    Integer generator = pow(non_square, odd);
    Integer error = pow(a, odd);
    Integer root = pow(a, (odd + 1) / 2);
    while (error != 1) {
        int error_twos = 0;
        for (Integer square = error; square != 1; square = mul(square, square)) ++error_twos;
        const Integer correction = pow(generator, power_of_two(twos - error_twos - 1));
        generator = mul(correction, correction);
        error = mul(error, generator);
        root = mul(root, correction);
        twos = error_twos;
    }
    return root;
}

}  // namespace eccsim::arith
