#pragma once

#include "microcode/formula.hpp"

namespace eccsim::montgomery {

using microcode::Value;

struct Point {
    Value x, z;
};

struct Step {
    Point doubled, sum;
};

/// [2]P and P + Q, where Q - P has the affine x-coordinate u, and a24 = (A + 2)/4.
inline Step ladder_step(const Point& p, const Point& q, Value u, Value a24) {
    auto f = p.x + p.z, g = p.x - p.z;
    auto j = (q.x - q.z) * f, k = (q.x + q.z) * g;
    auto ff = sqr(f), gg = sqr(g), e = ff - gg;
    return {{ff * gg, e * (gg + a24 * e)}, {sqr(j + k), u * sqr(j - k)}};
}

}  // namespace eccsim::montgomery
