#pragma once

#include "blocks/multiplier_pipeline.hpp"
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
    return (folded + ((folded + 1) >> 127)) & prime;
}

struct Stage {
    bool valid = false;
    unsigned to = 0;
    Element result;
    /// A product's two parts before their reduction.
    fourq::Wide real, imaginary;
};

/// A unit is a pipeline whose input register is its first stage.
struct UnitShape : blocks::PlainStages<Stage> {
    struct Inputs {
        /// Zero is idle; otherwise an AdderOp, or any value for a product.
        unsigned code = 0;
        unsigned to = 0;
        bool plus = true;
        const Element *a = nullptr, *b = nullptr;
    };
};

/// The paper's Algorithm 2: three integer products, and one reduction for each part.
struct KaratsubaMultiplier : UnitShape {
    static void issue(const Inputs& in, Operands& /*operands*/, Token& token) {
        token.valid = in.code != 0;
        token.to = in.to;
        if (token.valid) token.result = multiply(*in.a, *in.b, token.real, token.imaginary);
    }

    static Element multiply(const Element& a, const Element& b, fourq::Wide& real, fourq::Wide& imaginary) {
        using fourq::Wide;
        const Wide t0 = Wide::product(a.re, b.re), t1 = Wide::product(a.im, b.im);
        Wide difference = t0, cross = Wide::product(a.re + a.im, b.re + b.im);
        difference -= t1;
        // The paper adds p to a negative difference, which can be near -p²; it takes p·2^127. A mask does it,
        // since the host cannot predict the sign.
        const Uint128 negative = -(difference.high >> 127);
        difference += {prime << 127 & negative, prime >> 1 & negative};
        cross -= t0;
        cross -= t1;
        real = difference;
        imaginary = cross;
        return {fold(difference), fold(cross)};
    }

private:
    static Uint128 fold(const fourq::Wide& value) {
        const Uint128 middle = (value.high << 1 | value.low >> 127) & prime;
        return reduce(reduce((value.low & prime) + middle) + (value.high >> 126));
    }
};

struct ComplexAdder : UnitShape {
    static void issue(const Inputs& in, Operands& /*operands*/, Token& token) {
        token.valid = in.code != 0;
        token.to = in.to;
        if (token.valid) token.result = apply(static_cast<AdderOp>(in.code), *in.a, *in.b, in.plus);
    }

    static Element apply(AdderOp op, const Element& a, const Element& b, bool plus) {
        switch (op) {
            case AdderOp::add: return {reduce(a.re + b.re), reduce(a.im + b.im)};
            case AdderOp::sub: return {reduce(a.re + (prime - b.re)), reduce(a.im + (prime - b.im))};
            case AdderOp::negate: return negated(a);
            case AdderOp::conjugate: return {a.re, negated(a).im};
            case AdderOp::apply_sign: return plus ? a : negated(a);
            default: return a;
        }
    }

private:
    static Element negated(const Element& a) { return {reduce(prime - a.re), reduce(prime - a.im)}; }
};

}  // namespace eccsim::fourq_asic
