#pragma once

#include <functional>
#include <string>

#include "arith/integer.hpp"

namespace eccsim::arith {

/// Any of the reference's fields, on elements as a register holds them. All but `reduce` take reduced ones.
struct Field {
    using Unary = std::function<Integer(const Integer&)>;
    using Binary = std::function<Integer(const Integer&, const Integer&)>;

    /// The one form of an element that a lazy unit may leave in several.
    Unary reduce;
    Binary add, sub, mul;
    /// Zero gives zero.
    Unary inv;
    Unary conjugate = [](const Integer& a) { return a; };
};

Field prime_field(const Integer& prime);
Field binary_field(const Integer& polynomial);
/// GF(p²), as re + im·2^part_bits.
Field quadratic_field(const Integer& prime, int part_bits);

/// What an arithmetic unit can be asked to do.
struct FieldOperation {
    /// In terms of a and b, for people.
    std::string formula;
    int operands = 2;
    std::function<Integer(const Field&, const Integer& a, const Integer& b)> apply;

    static FieldOperation sum() {
        return {"a + b", 2, [](auto& f, auto& a, auto& b) { return f.add(a, b); }};
    }
    static FieldOperation difference() {
        return {"a - b", 2, [](auto& f, auto& a, auto& b) { return f.sub(a, b); }};
    }
    static FieldOperation product() {
        return {"a * b", 2, [](auto& f, auto& a, auto& b) { return f.mul(a, b); }};
    }
};

}  // namespace eccsim::arith
