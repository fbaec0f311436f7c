#pragma once

#include <stdexcept>

namespace eccsim::microcode {

/// The program cannot run on this machine: its storage is too small, or no form fits.
struct Infeasible : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The checker refused a schedule.
struct ScheduleError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace eccsim::microcode
