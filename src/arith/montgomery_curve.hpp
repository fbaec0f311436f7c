#pragma once

#include <utility>

#include "arith/affine_point.hpp"
#include "arith/group.hpp"
#include "arith/prime_field.hpp"

namespace eccsim::arith {

/// b·y² = x³ + a·x² + x over GF(p), by chords and tangents.
class MontgomeryCurve {
public:
    using Point = AffinePoint;

    MontgomeryCurve(PrimeField field, Integer a, Integer b)
        : f_(std::move(field)), a_(std::move(a)), b_(std::move(b)) {}

    static Point neutral() { return {0, 0, true}; }

    Point add(const Point& p, const Point& q) const {
        if (p.infinity || q.infinity) return p.infinity ? q : p;
        if (p.x == q.x && f_.add(p.y, q.y) == 0) return neutral();
        const Integer slope = p.x == q.x ? f_.mul((3 * p.x + 2 * a_) * p.x + 1, f_.inv(f_.mul(2 * b_, p.y)))
                                         : f_.mul(q.y - p.y, f_.inv(f_.sub(q.x, p.x)));
        const Integer x = f_.element(b_ * slope * slope - a_ - p.x - q.x);
        return {x, f_.element(slope * (p.x - x) - p.y)};
    }

private:
    PrimeField f_;
    Integer a_, b_;
};

/// A point with the x-coordinate u, and the curve or twist that it is on. With b = u³ + a·u² + u that point
/// is (u, 1), and b has no effect on x.
inline std::pair<MontgomeryCurve, AffinePoint> lift_x(const PrimeField& field, const Integer& a,
                                                      const Integer& u) {
    const Integer x = field.element(u), b = field.element(((x + a) * x + 1) * x);
    return {MontgomeryCurve(field, a, b == 0 ? Integer(1) : b), {x, b == 0 ? 0 : 1}};
}

/// [k]P for a point with the x-coordinate u, on the curve or on its twist.
inline AffinePoint multiply_x(const PrimeField& field, const Integer& a, const Integer& scalar,
                              const Integer& u) {
    const auto [curve, point] = lift_x(field, a, u);
    return multiply(curve, scalar, point);
}

}  // namespace eccsim::arith
