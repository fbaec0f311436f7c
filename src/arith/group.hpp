#pragma once

#include <vector>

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

/// The lowest `count` bits, the highest of them first.
inline std::vector<bool> bits_downwards(const Integer& scalar, int count) {
    std::vector<bool> bits;
    for (int i = count - 1; i >= 0; --i) bits.push_back(bit(scalar, i));
    return bits;
}

/// What a left-to-right loop holds: `first`, and then after each bit twice the one before plus [bit]P.
template <class Curve>
std::vector<typename Curve::Point> running_sums(const Curve& curve, const typename Curve::Point& first,
                                                const std::vector<bool>& bits,
                                                const typename Curve::Point& point) {
    std::vector<typename Curve::Point> sums{first};
    for (const bool set : bits) {
        const auto doubled = curve.add(sums.back(), sums.back());
        sums.push_back(set ? curve.add(doubled, point) : doubled);
    }
    return sums;
}

}  // namespace eccsim::arith
