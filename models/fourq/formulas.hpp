#pragma once

#include <array>

#include "microcode/formula.hpp"

// FourQ's group law and endomorphisms over GF(p²), for any machine. x = X/Z, y = Y/Z and T = X·Y/Z. Constants
// are inputs of the graph, under the names that `constant` knows.
namespace eccsim::fourq {

using microcode::Value;

struct Affine {
    Value x, y;
};

/// Costello and Longa's R4.
struct Projective {
    Value x, y, z;
};

/// R1, with T = ta·tb.
struct Extended {
    Value x, y, z, ta, tb;

    operator Projective() const { return {x, y, z}; }
};

/// R2, the form of a table entry: (X + Y, Y - X, 2Z, 2d·T).
struct Cached {
    Value sum, difference, z2, t2d;
};

Cached to_cached(const Extended& p);
Projective to_projective(const Cached& p);
Affine to_affine(const Projective& p);

Extended twice(const Projective& p);
Extended operator+(const Extended& p, const Cached& q);

/// Zero if, and only if, the point is on the curve.
Value curve_equation(const Affine& p);

/// 1/a for a in the base field GF(p), in 126 squarings and 12 products. Zero gives zero.
Value invert_real(Value a);
Value invert(Value a);

/// T[u] = P + u0·φ(P) + u1·ψ(P) + u2·ψ(φ(P)). Each isogeny, map and addition is a block of the graph.
std::array<Cached, 8> precompute(const Extended& p);

}  // namespace eccsim::fourq
