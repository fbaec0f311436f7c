#pragma once

#include <optional>
#include <utility>

#include "arith/integer.hpp"

namespace eccsim::arith {

/// GF(p). Every result is fully reduced.
class PrimeField {
public:
    using Element = Integer;

    explicit PrimeField(Integer prime) : prime_(std::move(prime)) {}

    const Integer& prime() const { return prime_; }
    bool contains(const Integer& value) const { return value >= 0 && value < prime_; }
    Element element(const Integer& value) const;

    Element add(const Element& a, const Element& b) const { return element(a + b); }
    Element sub(const Element& a, const Element& b) const { return element(a - b); }
    Element mul(const Element& a, const Element& b) const { return element(a * b); }
    Element neg(const Element& a) const { return element(-a); }
    Element pow(const Element& base, const Integer& exponent) const;
    /// Zero gives zero, as Fermat's a^(p-2) does.
    Element inv(const Element& a) const;
    /// Either root, or nothing for a non-square.
    std::optional<Element> sqrt(const Element& a) const;

private:
    Integer prime_;
};

}  // namespace eccsim::arith
