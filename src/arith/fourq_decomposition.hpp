#pragma once

#include <array>
#include <vector>

#include "arith/fourq.hpp"

// Costello and Longa's four-way method on whole integers. It derives everything from the lattice's basis, and
// applies an endomorphism as a multiplication by its eigenvalue.
namespace eccsim::arith {

using SubScalars = std::array<Integer, 4>;

/// Positive, below 2^64, and the first odd: [k]P = [a1]P + [a2]φ(P) + [a3]ψ(P) + [a4]ψ(φ(P)).
SubScalars decompose(const FourQ& fourq, const Integer& scalar);

/// 65 digits, the lowest column first. Each is 8·sign + index, where a sign of 1 is plus.
std::vector<int> recode(SubScalars a);

/// T[u] = P + u0·φ(P) + u1·ψ(P) + u2·ψ(φ(P)), for P in the prime-order subgroup.
std::vector<FourQ::Point> lookup_table(const FourQ& fourq, const FourQ::Point& point);

}  // namespace eccsim::arith
