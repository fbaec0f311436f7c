#pragma once

#include <vector>

#include "sim/design.hpp"

namespace eccsim {

/// The body of an engine's `sc_main`: one JSON job from standard input, one JSON reply to standard output.
/// Returns the exit status.
int engine_main(int argc, char** argv, const std::vector<const Design*>& designs);

}  // namespace eccsim
