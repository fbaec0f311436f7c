#pragma once

#include "fourq/wide.hpp"
#include "fourq_asic/architecture.hpp"

// The units' arithmetic in GF(p²), p = 2^127 - 1. Every result is fully reduced.
namespace eccsim::fourq_asic {

constexpr Uint128 prime = (Uint128{1} << 127) - 1;

struct Element {
    Uint128 re = 0, im = 0;

    static Element unpack(const Integer& packed) {
        return {to_uint128(packed) & prime, to_uint128(packed >> 128) & prime};
    }
    friend Integer to_integer(const Element& element) {
        return fourq::Wide{element.re, element.im}.integer();
    }
};

inline Uint128 reduce(Uint128 value) {
    const Uint128 folded = (value & prime) + (value >> 127);
    return folded >= prime ? folded - prime : folded;
}

/// A unit is a pipeline whose input register is its first stage. It has no accumulator.
struct UnitShape {
    struct Inputs {
        /// Zero is idle; otherwise an AdderOp, or any value for a product.
        unsigned code = 0;
        unsigned to = 0;
        bool plus = true;
        Element a, b;
    };
    struct Token {
        bool valid = false;
        unsigned to = 0;
        Element result;
        /// A product's two parts before their reduction.
        fourq::Wide real, imaginary;
    };
    struct Operands {};
    struct Accumulator {};

    static void accumulate(const Token& /*token*/, Accumulator& /*sum*/) {}
};

/// The paper's Algorithm 2: three integer products, and one reduction for each part.
struct KaratsubaMultiplier : UnitShape {
    static bool issue(const Inputs& in, Operands& /*operands*/, Token& token) {
        token.valid = in.code != 0;
        if (!token.valid) return false;
        using fourq::Wide;
        const Wide t0 = Wide::product(in.a.re, in.b.re), t1 = Wide::product(in.a.im, in.b.im);
        Wide real = t0, imaginary = Wide::product(in.a.re + in.a.im, in.b.re + in.b.im);
        real -= t1;
        // The paper adds p to a negative difference, which can be near -p²; it takes p·2^127.
        if (real.high >> 127 != 0) real += {prime << 127, prime >> 1};
        imaginary -= t0;
        imaginary -= t1;
        token = {true, in.to, {fold(real), fold(imaginary)}, real, imaginary};
        return true;
    }

private:
    static Uint128 fold(const fourq::Wide& value) {
        const Uint128 middle = (value.high << 1 | value.low >> 127) & prime;
        return reduce(reduce((value.low & prime) + middle) + (value.high >> 126));
    }
};

struct ComplexAdder : UnitShape {
    static bool issue(const Inputs& in, Operands& /*operands*/, Token& token) {
        token.valid = in.code != 0;
        token.to = in.to;
        if (token.valid) token.result = apply(in);
        return token.valid;
    }

private:
    static Element negated(const Element& a) { return {reduce(prime - a.re), reduce(prime - a.im)}; }

    static Element apply(const Inputs& in) {
        switch (static_cast<AdderOp>(in.code)) {
            case AdderOp::add: return {reduce(in.a.re + in.b.re), reduce(in.a.im + in.b.im)};
            case AdderOp::sub:
                return {reduce(in.a.re + (prime - in.b.re)), reduce(in.a.im + (prime - in.b.im))};
            case AdderOp::negate: return negated(in.a);
            case AdderOp::conjugate: return {in.a.re, negated(in.a).im};
            case AdderOp::apply_sign: return in.plus ? in.a : negated(in.a);
            default: return in.a;
        }
    }
};

}  // namespace eccsim::fourq_asic
