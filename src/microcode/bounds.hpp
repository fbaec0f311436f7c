#pragma once

#include <algorithm>
#include <string>

#include "microcode/problem.hpp"

namespace eccsim::microcode {

/// No schedule of the routine's instructions on this machine takes fewer words.
struct LowerBound {
    int critical_path = 0;
    int resources = 0;
    std::string scarcest_resource;

    int cycles() const { return std::max(critical_path, resources); }
};

/// For a routine that overlaps the next, this bounds the interval between their starts.
LowerBound lower_bound(const Problem& problem);

}  // namespace eccsim::microcode
