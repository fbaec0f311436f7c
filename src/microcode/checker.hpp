#pragma once

#include "microcode/program.hpp"

namespace eccsim::microcode {

/// Replays a finished program on symbolic values: each routine, and each pair that can overlap, under every
/// selector. It uses neither the scheduler's dependences nor its tables. Throws ScheduleError, which names
/// the routine, the cycle, and the resource or operand.
void check(const Program& program);

}  // namespace eccsim::microcode
