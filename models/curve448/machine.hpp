#pragma once

#include "curve448/architecture.hpp"
#include "microcode/machine.hpp"

namespace eccsim::curve448 {

/// A word can start the adder and the multiplier, which then count their own cycles.
///   add, sub                        A, A → B
///   mul                             B, B → A
///   mul_keep                        B, B → feedback
///   chain_square                    feedback → feedback
///   chain, chain_store, chain_end   feedback, B → feedback; feedback and A; A
microcode::Machine make_machine(const Architecture& architecture);

}  // namespace eccsim::curve448
