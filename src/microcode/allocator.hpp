#pragma once

#include "microcode/program.hpp"

namespace eccsim::microcode {

/// Gives each temporary of a scheduled routine a cell that the memory map leaves free. Throws Infeasible when
/// a bank is too small.
void allocate(const Program& program, Routine& routine);

}  // namespace eccsim::microcode
