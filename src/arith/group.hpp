#pragma once

#include "arith/integer.hpp"

namespace eccsim::arith {

/// [k]P by plain double-and-add, on any curve with `neutral` and `add`.
template <class Curve>
typename Curve::Point multiply(const Curve& curve, const Integer& scalar,
                               const typename Curve::Point& point) {
    auto sum = curve.neutral();
    for (int i = bit_length(scalar) - 1; i >= 0; --i) {
        sum = curve.add(sum, sum);
        if (bit(scalar, i)) sum = curve.add(sum, point);
    }
    return sum;
}

}  // namespace eccsim::arith
