#include "arith/quadratic_field.hpp"

namespace eccsim::arith {

Complex QuadraticField::mul(const Complex& a, const Complex& b) const {
    return element(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

Complex QuadraticField::inv(const Complex& a) const {
    const Integer scale = base_.inv(base_.element(a.re * a.re + a.im * a.im));
    return element(a.re * scale, -a.im * scale);
}

std::optional<Complex> QuadraticField::sqrt(const Complex& a) const {
    if (a.im == 0) {
        if (const auto root = base_.sqrt(a.re)) return element(*root);
        return element(0, *base_.sqrt(base_.neg(a.re)));
    }
    const auto modulus = base_.sqrt(base_.element(a.re * a.re + a.im * a.im));
    if (!modulus) return std::nullopt;
    // The two candidates for re² multiply to a non-square, so exactly one has a root.
    const Integer half = base_.inv(2);
    auto re = base_.sqrt(base_.mul(a.re + *modulus, half));
    if (!re) re = base_.sqrt(base_.mul(a.re - *modulus, half));
    return element(*re, a.im * base_.inv(2 * *re));
}

}  // namespace eccsim::arith
