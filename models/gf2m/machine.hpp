#pragma once

#include "gf2m/architecture.hpp"
#include "microcode/machine.hpp"

namespace eccsim::gf2m {

/// One instruction a cycle. A product takes L cycles, anything else one:
///   mul, mul_squared, cube    a·b, (a·b)², a·b²
///   mul_add                   a·b + c
///   double_x                  a·b⁴ + c⁴, and a copy of c       (the paper's e3)
///   mul_and_sum_squared       a·b, and (a + b)²; can take the product of a `mul` a cycle early       (e5)
///   sum, square_plus          a + b, a² + b
///   power                     a^(4^immediate)
///   load                      X1 = X2 = x and Z1 = Z2 = 1
microcode::Machine make_machine(const Architecture& architecture);

}  // namespace eccsim::gf2m
