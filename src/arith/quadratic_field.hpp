#pragma once

#include <optional>
#include <utility>

#include "arith/prime_field.hpp"

namespace eccsim::arith {

struct Complex {
    Integer re, im;

    bool operator==(const Complex& other) const { return re == other.re && im == other.im; }
    bool operator!=(const Complex& other) const { return !(*this == other); }
};

/// GF(p²) = GF(p)(i) with i² = -1, for p = 3 mod 4.
class QuadraticField {
public:
    using Element = Complex;

    explicit QuadraticField(Integer prime) : base_(std::move(prime)) {}

    const PrimeField& base() const { return base_; }
    Element element(const Integer& re, const Integer& im = 0) const {
        return {base_.element(re), base_.element(im)};
    }

    Element add(const Element& a, const Element& b) const { return element(a.re + b.re, a.im + b.im); }
    Element sub(const Element& a, const Element& b) const { return element(a.re - b.re, a.im - b.im); }
    Element neg(const Element& a) const { return element(-a.re, -a.im); }
    Element mul(const Element& a, const Element& b) const;
    /// Zero gives zero.
    Element inv(const Element& a) const;
    std::optional<Element> sqrt(const Element& a) const;

private:
    PrimeField base_;
};

}  // namespace eccsim::arith
