#pragma once

#include "microcode/program.hpp"

namespace eccsim::microcode {

/// Sets the length of every scheduled and allocated routine. One that `overlaps` ends as soon as each
/// overlapping successor may start; any other successor begins with the idle words that it needs to wait.
void set_routine_lengths(Program& program);

/// The fewest cycles after which a scheduled and allocated routine can follow itself.
int shortest_period(const Program& program, const Routine& routine);

}  // namespace eccsim::microcode
