#include "arith/field.hpp"

#include "arith/binary_field.hpp"
#include "arith/quadratic_field.hpp"

namespace eccsim::arith {

Field prime_field(const Integer& prime) {
    const PrimeField f(prime);
    return {[f](auto& a) { return f.element(a); }, [f](auto& a, auto& b) { return f.add(a, b); },
            [f](auto& a, auto& b) { return f.sub(a, b); }, [f](auto& a, auto& b) { return f.mul(a, b); },
            [f](auto& a) { return f.inv(a); }};
}

Field binary_field(const Integer& polynomial) {
    const BinaryField f(polynomial);
    return {[f](auto& a) { return f.contains(a) ? a : f.mul(1, a); }, BinaryField::add, BinaryField::add,
            [f](auto& a, auto& b) { return f.mul(a, b); }, [f](auto& a) { return f.inv(a); }};
}

Field quadratic_field(const Integer& prime, int part_bits) {
    const QuadraticField f(prime);
    const auto in = [part_bits](const Integer& a) {
        return Complex{bit_field(a, 0, part_bits), a >> part_bits};
    };
    const auto out = [part_bits](const Complex& a) -> Integer { return a.re + (a.im << part_bits); };
    return {[=](auto& a) {
                return out(f.add(in(a), {0, 0}));
            },
            [=](auto& a, auto& b) { return out(f.add(in(a), in(b))); },
            [=](auto& a, auto& b) { return out(f.sub(in(a), in(b))); },
            [=](auto& a, auto& b) { return out(f.mul(in(a), in(b))); },
            [=](auto& a) { return out(f.inv(in(a))); },
            [=](auto& a) { return out(f.element(in(a).re, -in(a).im)); }};
}

}  // namespace eccsim::arith
