#pragma once

#include "fourq_fpga/architecture.hpp"
#include "microcode/machine.hpp"

namespace eccsim::fourq_fpga {

/// The core as the compiler sees it. Its operations are in GF(p):
///   add, sub, mul        c = a + b, a - b, a·b
///   sub_sub              c = a - b - d
///   mul_add              c = a·b + d
///   mul_keep_sub         t = a·b and c = t - d
///   mul_sub_sub          c = a·b - d - e
///   mul_sum_difference   a·b, a + b and a - b from one read; missing where the product would be ready too
///   soon copyN                from zero and N words, one word a cycle, for N = 1, 2, 8, 10
/// A form's name lists the cycles that it waits at each point where it can, such as "1-0".
microcode::Machine make_machine(const Architecture& architecture);

}  // namespace eccsim::fourq_fpga
