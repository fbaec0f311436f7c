#pragma once

#include "microcode/problem.hpp"

namespace eccsim::microcode {

/// One pass, block by block: of the tasks whose predecessors are placed, the one with the longest remaining
/// path goes into the slot where it finishes first. A problem that is `in_order` keeps its own order.
Schedule list_schedule(const Problem& problem);

/// The order in which that pass takes the tasks.
std::vector<int> placement_order(const Problem& problem);

}  // namespace eccsim::microcode
