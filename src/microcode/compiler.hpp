#pragma once

#include "microcode/errors.hpp"
#include "microcode/rom_image.hpp"

namespace eccsim::microcode {

/// Schedules, allocates, checks and encodes a program, which is left with its placements and lengths. The
/// same program always gives the same image. Throws Infeasible or ScheduleError.
RomImage compile(Program& program);

}  // namespace eccsim::microcode
