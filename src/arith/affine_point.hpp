#pragma once

#include "arith/integer.hpp"

namespace eccsim::arith {

/// A point of a Weierstrass curve. Infinity has zero coordinates.
struct AffinePoint {
    Integer x, y;
    bool infinity = false;

    bool operator==(const AffinePoint& other) const {
        return x == other.x && y == other.y && infinity == other.infinity;
    }
    bool operator!=(const AffinePoint& other) const { return !(*this == other); }
};

}  // namespace eccsim::arith
