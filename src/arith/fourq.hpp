#pragma once

#include "arith/quadratic_field.hpp"
#include "arith/twisted_edwards.hpp"

namespace eccsim::arith {

/// The curve of Costello and Longa, "FourQ: four-dimensional decompositions on a Q-curve over the Mersenne
/// prime".
struct FourQ {
    using Curve = TwistedEdwards<QuadraticField>;
    using Point = Curve::Point;
    static constexpr int cofactor = 392;

    Integer prime = power_of_two(127) - 1;
    Curve curve{QuadraticField(prime),
                {prime - 1, 0},
                {Integer("4205857648805777768770"), Integer("125317048443780598345676279555970305165")}};
    Integer order{"0x29cbc14e5e0a72f05397829cbc14e5dfbd004dfe0f79992fb2540ec7768ce7"};
    Point generator{
        {Integer("0x1a3472237c2fb305286592ad7b3833aa"), Integer("0x1e1f553f2878aa9c96869fb360ac77f6")},
        {Integer("0x0e3fee9ba120785ab924a2462bcbb287"), Integer("0x6e1c4af8630e024249a7c344844c8b5c")}};
};

}  // namespace eccsim::arith
