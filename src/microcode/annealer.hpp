#pragma once

#include <cstdint>
#include <vector>

#include "microcode/problem.hpp"

namespace eccsim::microcode {

/// Searches for a better order in which to place the tasks, starting from one that keeps their dependences. A
/// long routine is searched in windows. `budget` counts work, not time, and all arithmetic is in integers, so
/// the answer is the same everywhere. Nothing if the order cannot be placed.
std::optional<Schedule> anneal(const Problem& problem, std::vector<int> order, std::uint64_t budget);

}  // namespace eccsim::microcode
